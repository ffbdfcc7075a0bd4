// Bundles the release's scripts, each with the glue and styles that it needs inside it.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

/** @typedef {{ glue: string, css: string, wasm?: string, manifest?: object }} Built `glue` and `wasm` are paths. */

// The first with light-dark() and declarative shadow roots.
const BROWSERS = ["chrome123", "firefox123", "safari17.5"];

/** The style sheet, as minified text. */
export function bundleStyles() {
  return bundle("style/lab.css", { minify: true, target: BROWSERS });
}

/** @type {import("esbuild").BuildOptions} The glue's default for the wasm's URL is never used. */
const CLASSIC = { format: "iife", minify: true, target: BROWSERS, define: { "import.meta.url": '""' } };

/**
 * The scripts that run on the whole wasm, by name, and the one that goes inside `standalone.html`.
 * @param {Built} built
 */
export async function bundleWhole(built) {
  const plugins = [builtModules(built)];
  /** @type {import("esbuild").BuildOptions} */
  const module = { plugins, format: "esm", target: BROWSERS };
  const files = new Map([
    ["trust-lab.js", await bundle("src/js/entries/script.js", { ...CLASSIC, plugins })],
    ["element.js", await bundle("src/js/entries/module.js", module)],
    ["api.js", await bundle("src/js/api.js", module)],
    ["cli.js", await bundle("src/js/cli/main.js", { ...module, platform: "node", target: "node20" })],
  ]);
  return { files, standalone: await bundle("src/js/entries/standalone.js", { ...CLASSIC, plugins }) };
}

/**
 * The scripts that load the wasm in parts, by name.
 * @param {import("./split.js").Split} split
 * @param {string} css
 */
export async function bundleSplit({ glue, manifest }, css) {
  const script = (/** @type {string} */ folder, /** @type {string} */ css) =>
    bundle("src/js/entries/split.js", { ...CLASSIC, plugins: [builtModules({ glue, css, manifest: { ...manifest, folder } })] });
  return new Map([
    ["embed/trust-lab.js", await script("./", css)],
    // The app's own page already holds the style sheet.
    ["app.js", await script("embed/", "")],
  ]);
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
    // wasm-bindgen names the loader of a split build once for each part.
    logOverride: { "import-is-undefined": "error", "duplicate-object-key": "silent" },
  });
  return outputFiles[0].text;
}

/**
 * Provides the modules that src/js/types/built.d.ts declares.
 * @param {Built} built
 * @returns {import("esbuild").Plugin}
 */
function builtModules({ glue, wasm, css, manifest }) {
  /** @type {Record<string, import("esbuild").OnLoadResult>} */
  const modules = {
    "built:wasm": { contents: wasm && readFileSync(wasm), loader: "binary" },
    "built:manifest": { contents: JSON.stringify(manifest), loader: "json" },
    "built:css": { contents: css, loader: "text" },
  };
  return {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^built:glue$/ }, () => ({ path: resolve(glue) }));
      bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
      bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => modules[path]);
    },
  };
}
