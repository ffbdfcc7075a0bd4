// Trunk's post-build hook: turns the wasm and glue in its staging folder into the release.
import { execFileSync } from "node:child_process";

import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namedInOrder } from "./order.js";
import { appPage, standalonePage } from "./pages.js";
import { bundleScripts, bundleStyles } from "./scripts.js";

const staging = process.env.TRUNK_STAGING_DIR;
if (!staging) throw new Error("Trunk runs this script: use `make dist`.");
const staged = (/** @type {string} */ name) => join(staging, name);
const [glue, wasm] = [staged("trust_lab.js"), staged("trust_lab_bg.wasm")];

if (process.env.WASM_OPT !== "0") shrink();

const css = await bundleStyles();
const { standalone, files } = await bundleScripts({ glue, wasm, css });
const sources = { template: readFileSync(staged("index.html"), "utf8"), css, opening: prerender() };

rmSync(glue);
for (const [name, text] of files) {
  writeFileSync(staged(name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}
writeFileSync(staged("index.html"), appPage(sources));
writeFileSync(staged("standalone.html"), standalonePage(sources, standalone));
copyFileSync("src/js/types/api.d.ts", staged("api.d.ts"));
copyFileSync("src/js/types/element.d.ts", staged("element.d.ts"));
copyFileSync("src/lessons/tokens/scenario.schema.json", staged("scenario.schema.json"));

/** Makes the wasm, and the glue that names its imports, as small as they can be. */
function shrink() {
  const wasmOpt = (/** @type {string[]} */ ...passes) =>
    execFileSync("wasm-opt", [...passes, "--strip-debug", "--strip-producers", wasm, "-o", wasm], { encoding: "utf8" });
  // Inlining larger functions saves bytes, but compresses worse.
  wasmOpt("-Oz", "--converge", "--one-caller-inline-max-function-size=30", "--low-memory-unused", "--zero-filled-memory");
  writeFileSync(wasm, namedInOrder(readFileSync(wasm)));
  wasmOpt("--reorder-functions-by-name");
  renumberImports();
}

/** Each import's name ends in a hash, which gzip cannot shrink. A number of equal length can. */
function renumberImports() {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(wasm)));
  const numbered = new Map(imports.map(({ name }, index) => [name, index.toString(36).padStart(name.length, "_")]));
  for (const file of [wasm, glue]) {
    const bytes = readFileSync(file, "latin1");
    writeFileSync(file, bytes.replace(/__wbg_\w+?_[0-9a-f]{16}/g, (name) => numbered.get(name) ?? name), "latin1");
  }
}

/** The opening lesson as HTML, from a native build of the views. */
function prerender() {
  // These flags are the wasm's; with them, Cargo would compile every native dependency again.
  const isForWasm = /^(CARGO_(ENCODED_RUSTFLAGS|UNSTABLE_|TARGET_DIR)|RUSTC_BOOTSTRAP)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isForWasm.test(name)));
  return execFileSync("cargo", ["run", "--locked", "--bin", "prerender"], {
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}
