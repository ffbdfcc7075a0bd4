// Input is cut just past the wasm's largest limits. The wasm then refuses it in its own words,
// without first making room for all of it.
const PAST_LENGTH_LIMIT = 2 ** 20 + 1;
const PAST_DEPTH_LIMIT = 66;

/**
 * Text that is too long, cut to where it still is. Anything else is unchanged.
 * @template T
 * @param {T} value
 */
export function clipped(value) {
  return typeof value === "string" ? value.slice(0, PAST_LENGTH_LIMIT) : value;
}

/**
 * The text of a document that is given as text or as data.
 * @param {unknown} document
 * @param {string} name What to call it in an error.
 */
export function documentText(document, name) {
  return clipped(typeof document === "string" ? document : toJson(document, name));
}

/**
 * JSON text for the wasm. Unlike `JSON.stringify` alone, it throws on what JSON cannot hold:
 * `leeway: NaN` or `algorithms: new Set(...)` must not quietly become some other policy.
 * @param {unknown} data
 * @param {string} name What to call `data` in an error.
 */
export function toJson(data, name) {
  /** @type {WeakMap<object, number>} */
  const depths = new WeakMap();
  return JSON.stringify(data, function (key) {
    // Read from the holder, since the replacer's own argument has been through `toJSON`.
    const value = this[key];
    if (typeof value === "string") return value.toWellFormed();
    if (typeof value === "object" && value !== null) {
      const depth = (depths.get(this) ?? 0) + 1;
      if (depth > PAST_DEPTH_LIMIT) return null;
      depths.set(value, depth);
    }
    if (isJson(value) || (value === undefined && key && !Array.isArray(this))) return value;
    const place = Array.isArray(this) ? `Item ${key} of a list in ${name}` : key || name;
    throw new TypeError(
      `${place} cannot be ${describe(value)}: use text, a finite number, true, false, an array or a plain object.`,
    );
  });
}

/** @param {unknown} value */
function isJson(value) {
  if (value === null || Array.isArray(value)) return true;
  if (typeof value !== "object") return typeof value === "boolean" || Number.isFinite(value);
  // Not compared with Object.prototype, which is another object in a frame or a test runner.
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "number" || value === undefined) return String(value);
  return `of type ${Object(value).constructor?.name}`;
}
