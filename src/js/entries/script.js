// trust-lab.js: a classic script, with the wasm beside it.
import { download } from "../download.js";
import { define } from "../element/element.js";

const script = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;

define(async () => {
  if (!script) throw new Error("Load trust-lab.js by a plain <script src>, or import element.js.");
  return download(new URL("trust_lab_bg.wasm", script));
});
