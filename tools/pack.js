// Groups the split build's modules into files. A small module alone compresses badly and costs a
// request, so those that the same pages need are laid end to end in one file.
import { existsSync } from "node:fs";

const SMALL_BYTES = 30_000;
/** Below this, a request costs more than fetching the module in vain. */
const TINY_BYTES = 1800;
/** Each new lesson cuts the chunks finer. One file for this lesson's tiny ones keeps its load steady. */
const OPENING = "tokens";

/** @typedef {{ parts: string[], modules: [name: string, length: number][] }} Pack */

/**
 * @param {Map<string, string[]>} users The parts that need each module.
 * @param {(module: string) => number} lengthOf
 * @returns {Pack[]}
 */
export function packs(users, lengthOf) {
  /** @type {Map<string, Pack>} */
  const groups = new Map();
  for (const [module, parts] of users) {
    const key = groupOf(module, parts, lengthOf(module));
    const group = groups.get(key) ?? { parts: [], modules: [] };
    groups.set(key, { parts: [...new Set([...group.parts, ...parts])], modules: [...group.modules, [module, lengthOf(module)]] });
  }
  return [...groups.values()];
}

/**
 * @param {string} module
 * @param {string[]} parts
 * @param {number} length
 */
function groupOf(module, parts, length) {
  if (!module.startsWith("chunk_") || length >= SMALL_BYTES) return `only ${module}`;
  if (parts.includes(OPENING) && length < TINY_BYTES) return "tiny";
  const lessons = parts.filter((part) => existsSync(`src/lessons/${part}/article.md`));
  if (lessons.length === 0) return parts.join(" ");
  return parts.filter((part) => lessons.includes(part) || part === "workbench").join(" ");
}
