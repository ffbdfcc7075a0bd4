import { availableParallelism } from "node:os";
import { run } from "./run.js";

const PASSES = [
  // Leptos's server functions export these stream classes, which nothing here makes.
  "--remove-exports=*intounderlying*",
  "-Oz",
  // Inlining larger functions saves bytes, but compresses worse.
  "--one-caller-inline-max-function-size=30",
  "--low-memory-unused",
  "--strip-debug",
  "--strip-producers",
  "--strip-target-features",
];

/**
 * Optimises wasm files for size, in place, unless `WASM_OPT` is 0.
 * @param {string[]} paths
 */
export async function shrink(paths) {
  const waiting = process.env.WASM_OPT === "0" ? [] : [...paths];
  const work = async () => {
    for (let path; (path = waiting.pop()); ) await run("wasm-opt", "--quiet", ...PASSES, path, "-o", path);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}
