// The split build: a first module, and the files that each `on_demand!` part adds to it.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { packs } from "./pack.js";
import { run } from "./run.js";
import { shrink } from "./shrink.js";

const TARGET = "wasm32-unknown-unknown";
const MAIN = "trust_lab_bg";
/** How wasm-split's loader fetches a file. */
const FETCH = /fetch\(new URL\("\.\/(\w+)\.wasm", import\.meta\.url\)\)/g;

/**
 * @typedef {object} Split
 * @property {string} glue The path of wasm-bindgen's script.
 * @property {Map<string, Buffer>} files Each wasm file, by its name in the release.
 * @property {{ main: string, build: string, packs: import("./pack.js").Pack[] }} manifest
 */

/** @returns {Promise<Split>} */
export async function buildSplit() {
  const target = process.env.CARGO_TARGET_DIR ?? "target";
  const folder = resolve(target, "split");
  const path = (/** @type {string} */ module) => join(folder, `${module}.wasm`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);

  const crate = ["--locked", "--release", "--target", TARGET, "--bin", "trust_lab", "--features", "split"];
  await run("cargo", "rustc", ...crate, "--", "-Clink-args=--emit-relocs");
  await run("wasm-split-cli", join(target, TARGET, "release/trust_lab.wasm"), folder, "--out-name", "trust_lab");
  const keepingNames = ["--no-demangle", "--keep-lld-exports"];
  await run("wasm-bindgen", "--target", "web", ...keepingNames, "--out-dir", folder, path("trust_lab"));
  rmSync(path("trust_lab"));
  const modules = readdirSync(folder).flatMap((name) => name.match(/^\w+(?=\.wasm$)/) ?? []);
  await shrink(modules.map(path));

  // Every name holds the hash of the whole build, so that the parts of two builds cannot meet.
  const read = (/** @type {string} */ module) => readFileSync(path(module));
  const hash = createHash("sha256");
  for (const module of modules) hash.update(read(module));
  const build = hash.digest("hex").slice(0, 10);

  const loaderPath = join(folder, "__wasm_split.js");
  const loader = readFileSync(loaderPath, "utf8");
  writeFileSync(loaderPath, throughOurFetch(loader));
  const manifest = { main: `main-${build}.wasm`, build, packs: packs(partsByModule(loader), (module) => read(module).length) };
  const files = new Map([[manifest.main, read(MAIN)]]);
  for (const { modules } of manifest.packs) {
    files.set(`${modules[0][0]}-${build}.wasm`, Buffer.concat(modules.map(([module]) => read(module))));
  }
  return { glue: join(folder, "trust_lab.js"), files, manifest };
}

/**
 * The loader lists, above each shared chunk, the parts that need it.
 * @param {string} loader
 */
function partsByModule(loader) {
  /** @type {Map<string, string[]>} */
  const users = new Map();
  for (const [, part] of loader.matchAll(/split_(\w+)\.wasm/g)) users.set(`split_${part}`, [part]);
  for (const [, parts, chunk] of loader.matchAll(/\/\* (.*) \*\/\nconst __(chunk_\d+)/g)) users.set(chunk, parts.split(", "));
  return users;
}

/**
 * The loader's own fetch works only in a module, and only under the right MIME type.
 * @param {string} loader
 */
function throughOurFetch(loader) {
  const patched = loader.replace(FETCH, 'fetchModule("$1")');
  if (patched === loader || patched.includes("import.meta")) throw new Error("wasm-split's loader has changed its form.");
  return `import { fetchModule } from ${JSON.stringify(resolve("src/js/parts.js"))};\n${patched}`;
}
