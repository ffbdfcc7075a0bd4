// Fetches the files of the split build, which lie in one folder.
import manifest from "built:manifest";
import { download } from "./download.js";
import { besideScript } from "./script.js";

/** @type {Map<string, Promise<Response>>} Downloads that began before the wasm asked for them. */
const early = new Map();
/** @type {Set<string>} */
const begun = new Set();

/** The first module. */
export const fetchMain = () => fetchFile(manifest.main);

/**
 * Starts on a part's files, so that they arrive together with the first module, not after it.
 * @param {string} part
 */
export function prefetch(part) {
  const names = Object.hasOwn(manifest.parts, part) ? manifest.parts[part] : [];
  for (const name of names.filter((name) => !begun.has(name))) {
    const response = fetchFile(name);
    early.set(name, response);
    // Whoever asks for it then tries again.
    response.catch(() => early.delete(name));
  }
}

/**
 * One file of a part, for wasm-split's loader, which insists on the MIME type.
 * @param {string} name
 */
export async function fetchPart(name) {
  const response = early.get(name) ?? fetchFile(name);
  early.delete(name);
  return new Response((await response).body, { headers: { "content-type": "application/wasm" } });
}

/** @param {string} name */
async function fetchFile(name) {
  begun.add(name);
  return download(besideScript(manifest.folder + name));
}
