// Fetches the files of the split build, which lie in one folder. A file holds one or more modules.
import manifest from "built:manifest";
import { download } from "./download.js";
import { besideScript } from "./script.js";

/** @typedef {(typeof manifest.packs)[number]} Pack */

/** @type {Map<Pack, Promise<ArrayBuffer>>} */
const begun = new Map();

/** The first module. */
export const fetchMain = () => fetchFile(manifest.main);

/**
 * Starts on a part's files, so that they arrive together with the first module, not after it.
 * @param {string} part
 */
export function prefetch(part) {
  for (const pack of manifest.packs) if (pack.parts.includes(part)) fetchPack(pack);
}

/**
 * One module of a part, for wasm-split's loader, which insists on the MIME type.
 * @param {string} name
 */
export async function fetchModule(name) {
  for (const pack of manifest.packs) {
    let start = 0;
    for (const [module, length] of pack.modules) {
      if (module === name) {
        return new Response(new Uint8Array(await fetchPack(pack), start, length), { headers: { "content-type": "application/wasm" } });
      }
      start += length;
    }
  }
  throw new Error(`${name} is not of this build.`);
}

/** @param {Pack} pack */
function fetchPack(pack) {
  const bytes = begun.get(pack) ?? downloadPack(pack);
  begun.set(pack, bytes);
  // Whoever asks for it next then tries again.
  bytes.catch(() => begun.delete(pack));
  return bytes;
}

/** @param {Pack} pack */
async function downloadPack({ modules }) {
  const name = `${modules[0][0]}-${manifest.build}.wasm`;
  const bytes = await (await fetchFile(name)).arrayBuffer();
  // Some servers answer for a missing file with a page.
  if (bytes.byteLength !== modules.reduce((sum, [, length]) => sum + length, 0)) throw new Error(`${name} has the wrong length.`);
  return bytes;
}

/** @param {string} name */
function fetchFile(name) {
  return download(besideScript(manifest.folder + name));
}
