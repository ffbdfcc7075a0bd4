// Trunk's post-build hook: turns the wasm and glue in its staging folder into the release.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { appPage, standalonePage } from "./pages.js";
import { bundleSplit, bundleStyles, bundleWhole } from "./scripts.js";
import { shrink } from "./shrink.js";
import { buildSplit } from "./split.js";

const staging = process.env.TRUNK_STAGING_DIR;
if (!staging) throw new Error("Trunk runs this script: use `make dist`.");
const staged = (/** @type {string} */ name) => join(staging, name);
const [glue, wasm] = [staged("trust_lab.js"), staged("trust_lab_bg.wasm")];
// `make serve` builds only the whole wasm, unoptimised. Its page runs on that, and starts empty.
const isRelease = process.env.TRUNK_PROFILE === "release";

const [split] = isRelease ? await Promise.all([buildSplit(), shrink([wasm])]) : [];
const css = await bundleStyles();
const { standalone, files } = await bundleWhole({ glue, wasm, css });
const sources = { template: readFileSync(staged("index.html"), "utf8"), css, opening: isRelease ? prerender() : "" };

if (split) {
  mkdirSync(staged("embed"));
  for (const [name, bytes] of split.files) writeFileSync(staged(`embed/${name}`), bytes);
  for (const [name, text] of await bundleSplit(split, css)) files.set(name, text);
  files.set("index.html", appPage(sources, "app.js", `embed/${split.manifest.main}`));
} else {
  files.set("index.html", appPage(sources, "trust-lab.js", "trust_lab_bg.wasm"));
}
files.set("standalone.html", standalonePage(sources, standalone));

rmSync(glue);
for (const [name, text] of files) {
  writeFileSync(staged(name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}
copyFileSync("src/js/types/api.d.ts", staged("api.d.ts"));
copyFileSync("src/js/types/element.d.ts", staged("element.d.ts"));
copyFileSync("src/lessons/tokens/scenario.schema.json", staged("scenario.schema.json"));

/** The opening lesson as HTML, from a native build of the views. */
function prerender() {
  // These settings are the wasm's; with them, Cargo would compile every native dependency again.
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: undefined, CARGO_TARGET_DIR: dirname(process.env.CARGO_TARGET_DIR ?? "target/site") };
  return execFileSync("cargo", ["run", "--locked", "--bin", "prerender"], {
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}
