// Trunk's post-build hook: turns the wasm and glue in its staging folder into the release.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namedInOrder } from "./order.js";
import { appPage, standalonePage } from "./pages.js";
import { bundleScripts, bundleStyles } from "./scripts.js";

const staging = process.env.TRUNK_STAGING_DIR;
if (!staging) throw new Error("Trunk runs this script: use `make dist`.");
const staged = (/** @type {string} */ name) => join(staging, name);
const [glue, wasm] = [staged("trust_lab.js"), staged("trust_lab_bg.wasm")];

if (process.env.WASM_OPT !== "0") shrink(wasm);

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

/**
 * Runs wasm-opt in place. It is slow, so its last result is kept for a build with the same wasm.
 * @param {string} file
 */
function shrink(file) {
  const options = [
    "-Oz",
    "--one-caller-inline-max-function-size=30",
    "--low-memory-unused",
    "--zero-filled-memory",
    
    "--strip-debug",
    "--strip-producers",
  ];
  const hash = createHash("sha256").update(readFileSync(file)).update(options.join()).digest("hex");
  const cache = "node_modules/.cache/wasm-opt";
  const result = join(cache, `${hash}.wasm`);
  if (existsSync(result)) return copyFileSync(result, file);
  const wasmOpt = (/** @type {string[]} */ passes) => execFileSync("wasm-opt", [...passes, file, "-o", file], { stdio: "inherit" });
  wasmOpt(options);
  writeFileSync(file, namedInOrder(readFileSync(file)));
  wasmOpt(["--reorder-functions-by-name", "--strip-debug"]);
  rmSync(cache, { recursive: true, force: true });
  mkdirSync(cache, { recursive: true });
  copyFileSync(file, result);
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
