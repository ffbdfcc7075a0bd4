// The command's input and output: bounded reads, and text that is safe for a terminal.
import { createReadStream } from "node:fs";

export const EXIT = { passed: 0, failed: 1, undecided: 2 };

export const TEXT = /** @type {const} */ ({ type: "string" });
export const TEXTS = /** @type {const} */ ({ type: "string", multiple: true });
export const FLAG = /** @type {const} */ ({ type: "boolean" });

/** Past every limit of the wasm, which then refuses the text in its own words. */
const MOST_BYTES = 2 ** 20 + 1;

/**
 * The text of a stream, or its start if it is far too long.
 * @param {AsyncIterable<Uint8Array>} stream
 */
export async function readText(stream) {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= MOST_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}

/**
 * The text of the file that an option names. An error leaves the name out, in case a token or a
 * secret was typed in its place.
 * @param {string} option Such as `--keys`.
 * @param {string} path
 */
export async function readFileOf(option, path) {
  if (path.includes("://")) throw new Error(`${option} takes a file. Nothing is fetched: save the URL's content first.`);
  try {
    return await readText(createReadStream(path));
  } catch (cause) {
    const { code } = /** @type {NodeJS.ErrnoException} */ (cause);
    throw new Error(`The file given as ${option} cannot be read (${code}).`, { cause });
  }
}

/**
 * The text of every `--keys` file.
 * @param {string[]} paths
 */
export async function readKeys(paths = []) {
  return (await Promise.all(paths.map((path) => readFileOf("--keys", path)))).join("\n");
}

/**
 * Prints text that may quote someone else's, whose control characters must not reach a terminal.
 * @param {string} text
 */
export function print(text) {
  process.stdout.write(`${printable(text)}\n`);
}

/** @param {string} text */
export function printable(text) {
  const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/(?!\n)[\p{Cc}\p{Cf}]/gu, (character) => character.split("").map(escaped).join(""));
}

/**
 * @param {string} option
 * @param {string | undefined} text
 */
export function seconds(option, text) {
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text)) throw new Error(`--${option} must be a whole number of seconds, such as 30.`);
  return Number(text);
}

/** @param {string | undefined} text The value of `--timeout`. */
export function timeoutOf(text) {
  const timeout = seconds("timeout", text) ?? 10;
  if (timeout < 1 || timeout > 120) throw new Error("--timeout must be from 1 to 120 seconds.");
  return timeout;
}
