// Orders a wasm module's functions so that alike ones are neighbours. gzip looks back only 32 kB,
// so this shrinks the download without changing an instruction.

const CODE_SECTION = 10;
/** Functions are compared by the runs of this many bytes that they share. */
const RUN = 6;
/** A run that this many functions have says nothing about any of them. */
const COMMON = 200;
/** How much a function's pull on its likes fades with each function placed after it. */
const FADE = 0.95;

/**
 * The module with a name section that lists its functions in the best order found, for wasm-opt's
 * `--reorder-functions-by-name` to carry out.
 * @param {Buffer<ArrayBuffer>} wasm A module without names.
 */
export function namedInOrder(wasm) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
  const first = imports.filter(({ kind }) => kind === "function").length;
  const names = ranks(bodies(wasm)).map((rank, index) => [
    ...number(first + index),
    ...sized([...Buffer.from(`f${String(rank).padStart(6, "0")}`)]),
  ]);
  const functionNames = [1, ...sized([...number(names.length), ...names.flat()])];
  return Buffer.concat([wasm, Buffer.from([0, ...sized([...sized([...Buffer.from("name")]), ...functionNames])])]);
}

/**
 * Each function's place. The next is always the one most like those placed lately.
 * @param {Buffer[]} functions
 */
function ranks(functions) {
  const runs = functions.map((body) => {
    const starts = Array.from({ length: Math.max(0, body.length - RUN + 1) }, (_, start) => start);
    return new Set(starts.map((start) => body.toString("latin1", start, start + RUN)));
  });
  /** @type {Map<string, number[]>} */
  const holders = new Map();
  runs.forEach((own, index) => own.forEach((run) => holders.get(run)?.push(index) ?? holders.set(run, [index])));

  const pull = functions.map(() => 0);
  const places = functions.map(() => 0);
  const waiting = new Set(functions.keys());
  for (let next = 0; waiting.delete(next); ) {
    places[next] = functions.length - waiting.size;
    for (const run of runs[next]) {
      const alike = holders.get(run) ?? [];
      if (alike.length < COMMON) for (const index of alike) pull[index] += 1 / alike.length / Math.sqrt(runs[index].size);
    }
    let strongest = -1;
    for (const index of waiting) {
      pull[index] *= FADE;
      if (pull[index] > strongest) [strongest, next] = [pull[index], index];
    }
  }
  return places;
}

/** @param {Buffer} wasm */
function bodies(wasm) {
  let at = 8;
  const read = () => {
    for (let value = 0, shift = 0; ; shift += 7) {
      value |= (wasm[at] & 127) << shift;
      if (wasm[at++] < 128) return value;
    }
  };
  const take = (/** @type {number} */ length) => wasm.subarray(at, (at += length));
  while (wasm[at++] !== CODE_SECTION) take(read());
  read();
  return Array.from({ length: read() }, () => take(read()));
}

/**
 * LEB128.
 * @param {number} value
 * @returns {number[]}
 */
function number(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...number(value >> 7)];
}

/** @param {number[]} bytes */
function sized(bytes) {
  return [...number(bytes.length), ...bytes];
}
