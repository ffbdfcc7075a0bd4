// Bundles the release's scripts, each with the glue and styles that it needs inside it.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";

/** @typedef {{ glue: string, wasm: string, css: string }} Parts Two paths, and the style sheet. */

// The first with light-dark() and declarative shadow roots.
const BROWSERS = ["chrome123", "firefox123", "safari17.5"];

/** The style sheet, as minified text. */
export function bundleStyles() {
  return bundle("style/lab.css", { minify: true, target: BROWSERS });
}

/**
 * The scripts of `dist/` by name, and the one that goes inside `standalone.html`.
 * @param {Parts} parts
 */
export async function bundleScripts(parts) {
  const plugins = [builtModules(parts)];
  /** @type {import("esbuild").BuildOptions} */
  const module = { plugins, format: "esm", target: BROWSERS };
  /** @type {import("esbuild").BuildOptions} The glue's default for the wasm's URL is never used. */
  const classic = { ...module, format: "iife", minify: true, define: { "import.meta.url": '""' } };
  const files = new Map([
    ["trust-lab.js", await bundle("src/js/entries/script.js", classic)],
    // The app's own page already holds the style sheet.
    ["app.js", await bundle("src/js/entries/script.js", { ...classic, plugins: [builtModules({ ...parts, css: "" })] })],
    ["element.js", await bundle("src/js/entries/module.js", module)],
    ["api.js", await bundle("src/js/api.js", module)],
    ["cli.js", await bundle("src/js/cli/main.js", { ...module, platform: "node", target: "node20" })],
  ]);
  return { files, standalone: await bundle("src/js/entries/standalone.js", classic) };
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(entry, options) {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [entry],
    bundle: true,
    write: false,
    // An export that the crate lacks must stop the build, not the reader.
    logOverride: { "import-is-undefined": "error" },
  });
  return outputFiles[0].text;
}

/**
 * Provides the modules that src/js/types/built.d.ts declares.
 * @param {Parts} parts
 * @returns {import("esbuild").Plugin}
 */
function builtModules({ glue, wasm, css }) {
  /** @type {Record<string, import("esbuild").OnLoadResult>} */
  const modules = {
    "built:glue": { contents: readFileSync(glue), loader: "js", resolveDir: dirname(glue) },
    "built:wasm": { contents: readFileSync(wasm), loader: "binary" },
    "built:css": { contents: css, loader: "text" },
  };
  return {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
      bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => modules[path]);
    },
  };
}
