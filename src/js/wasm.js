import init from "built:glue";

/** @typedef {() => Promise<Response | BufferSource>} WasmSource */

/** @type {Promise<unknown> | undefined} */
let instance;

/**
 * Instantiates the wasm, once. After a failure, the next call tries again.
 * @param {WasmSource} source
 */
export function instantiate(source) {
  instance ??= source()
    .then((wasm) => init({ module_or_path: wasm }))
    .catch((error) => {
      instance = undefined;
      throw error;
    });
  return instance;
}

/** Whether the wasm is loaded or on its way. */
export const requested = () => instance !== undefined;
