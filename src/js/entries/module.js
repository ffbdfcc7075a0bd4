// element.js: an ES module. Bundlers recognise this form of URL, and emit the wasm as an asset.
import { download } from "../download.js";
import { define } from "../element/element.js";

define(() => download(new URL("./trust_lab_bg.wasm", import.meta.url)));
