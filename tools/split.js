// The split build: a first module, and the files that each `on_demand!` part adds to it.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { run } from "./run.js";
import { shrink } from "./shrink.js";

const TARGET = "wasm32-unknown-unknown";
const MAIN = "trust_lab_bg";
/** How wasm-split's loader fetches a file. */
const FETCH = /fetch\(new URL\("\.\/(\w+)\.wasm", import\.meta\.url\)\)/g;

/**
 * @typedef {object} Split
 * @property {string} glue The path of wasm-bindgen's script.
 * @property {Map<string, string>} files The path of each wasm file, by its name in the release.
 * @property {{ main: string, parts: Record<string, string[]> }} manifest Those names, by what needs them.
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
  const hash = createHash("sha256");
  for (const module of modules) hash.update(readFileSync(path(module)));
  const build = hash.digest("hex").slice(0, 10);
  const named = (/** @type {string} */ module) => `${module === MAIN ? "main" : module}-${build}.wasm`;

  const loaderPath = join(folder, "__wasm_split.js");
  const loader = readFileSync(loaderPath, "utf8");
  const parts = Object.entries(modulesByPart(loader)).map(([part, needed]) => [part, needed.map(named)]);
  writeFileSync(loaderPath, throughOurFetch(loader, named));
  return {
    glue: join(folder, "trust_lab.js"),
    files: new Map(modules.map((module) => [named(module), path(module)])),
    manifest: { main: named(MAIN), parts: Object.fromEntries(parts) },
  };
}

/**
 * The loader lists, above each shared chunk, the parts that need it.
 * @param {string} loader
 */
function modulesByPart(loader) {
  /** @type {Record<string, string[]>} */
  const parts = {};
  for (const [, part] of loader.matchAll(/split_(\w+)\.wasm/g)) parts[part] = [`split_${part}`];
  for (const [, users, chunk] of loader.matchAll(/\/\* (.*) \*\/\nconst __(chunk_\d+)/g)) {
    for (const part of users.split(", ")) (parts[part] ??= []).push(chunk);
  }
  return parts;
}

/**
 * The loader's own fetch works only in a module, and only under the right MIME type.
 * @param {string} loader
 * @param {(module: string) => string} named
 */
function throughOurFetch(loader, named) {
  const patched = loader.replace(FETCH, (_, module) => `fetchPart("${named(module)}")`);
  if (patched === loader || patched.includes("import.meta")) throw new Error("wasm-split's loader has changed its form.");
  return `import { fetchPart } from ${JSON.stringify(resolve("src/js/parts.js"))};\n${patched}`;
}
