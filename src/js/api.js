import * as glue from "built:glue";
import { download } from "./download.js";
import { clipped, documentText, toJson } from "./json.js";
import { instantiate } from "./wasm.js";

/** @type {import("./types/api.js").Lab} */
const lab = {
  /** @type {(lesson: string, policy?: object, scenario?: object | string) => any} */
  run(lesson, policy = {}, scenario = undefined) {
    const text = scenario === undefined ? undefined : documentText(scenario, "The scenario");
    return JSON.parse(glue.run(String(lesson), toJson(policy, "The policy"), text));
  },
  checkToken: (args) => call(glue.checkToken, withinLimits(args)),
  checkCard: (args) => call(glue.checkCard, withinLimits(args)),
  checkEndpoint: (args) => call(glue.checkEndpoint, withinLimits(args)),
  testKit: (args) => call(glue.testKit, args),
  testKeys: (args) => call(glue.testKeys, args),
  exportPolicy: (args) => call(glue.exportPolicy, args),
  exportGuard: (args) => call(glue.exportGuard, args),
};

/** Loads the wasm, once. Every call on the result is synchronous. */
export async function load() {
  await instantiate(readWasm);
  return lab;
}

/**
 * @param {(json: string) => string} exported
 * @param {unknown} args
 */
function call(exported, args = {}) {
  return JSON.parse(exported(toJson(args, "The argument")));
}

/** The arguments that hold what a reader pasted. Each has a limit, past which it is a result. */
const PASTED = ["token", "card", "keys", "secret", "proof", "certificate", "url"];

/** @param {any} args */
function withinLimits(args) {
  const cut = PASTED.filter((name) => args?.[name]).map((name) => {
    const isDocument = (name === "keys" || name === "card") && typeof args[name] === "object";
    return [name, isDocument ? documentText(args[name], name) : clipped(args[name])];
  });
  return cut.length > 0 ? { ...args, ...Object.fromEntries(cut) } : args;
}

async function readWasm() {
  const url = new URL("./trust_lab_bg.wasm", import.meta.url);
  if (url.protocol !== "file:") return download(url);
  // Node cannot fetch a file. The name is a variable so that browser bundlers leave it alone.
  const files = "node:fs/promises";
  const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
  return readFile(url);
}
