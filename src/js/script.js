// It is known only while a classic script first runs.
const address = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;

/**
 * The URL of a file, from the folder of this script.
 * @param {string} path
 */
export function besideScript(path) {
  if (!address) throw new Error("Load trust-lab.js by a plain <script src>, or import element.js.");
  return new URL(path, address);
}
