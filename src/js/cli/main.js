#!/usr/bin/env node
// The `trust-lab` command: reads its arguments, and leaves keys and cases to the wasm.
import { parseArgs } from "node:util";
import manifest from "../../../package.json" with { type: "json" };
import { load } from "../api.js";
import { agentUrl, present } from "./agent.js";
import { check } from "./check.js";
import { readPrivateKeys, saveKeys } from "./files.js";
import { EXIT, print, printable, seconds } from "./io.js";
import { VERIFY_USAGE, verifyCommand } from "./verify.js";

/** @typedef {import("../types/api.js").Algorithm} Algorithm */

const USAGE = `Test which bearer tokens your A2A agent lets in.

${VERIFY_USAGE}

trust-lab keys [--algorithms ES256] [--dir .]
  Writes a JWKS to pin in a test deployment, and its private keys.
  --algorithms  those that your agent allows, with commas: RS, PS, ES or HS at 256, 384 or 512, EdDSA, Ed25519

trust-lab check URL --issuer ISSUER --audience AUDIENCE [--leeway 30] [--timeout 10] [--dir .]
  Sends good and bad tokens to the agent's JSON-RPC endpoint, in a request that does no work.
  --leeway      the seconds of clock skew that your agent should forgive
  --timeout     the seconds to wait for each answer

Exit code: 0 if it passed, 1 if it failed, 2 if it could not tell.`;

const TEXT = /** @type {const} */ ({ type: "string" });

/** @param {string[]} args */
async function keysCommand(args) {
  const { values } = parseArgs({ args, options: { algorithms: TEXT, dir: TEXT } });
  // The wasm checks the names.
  const algorithms = /** @type {Algorithm[] | undefined} */ (values.algorithms?.split(/[\s,]+/).filter(Boolean));
  const lab = await load();
  console.log(saveKeys(values.dir ?? ".", lab.testKeys({ algorithms })));
  return EXIT.passed;
}

/** @param {string[]} args */
async function checkCommand(args) {
  const options = { issuer: TEXT, audience: TEXT, leeway: TEXT, timeout: TEXT, dir: TEXT };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const { issuer, audience } = values;
  const [target, ...extra] = positionals;
  if (!target || extra.length > 0 || !issuer || !audience) {
    throw new Error("check needs one URL, --issuer and --audience. See trust-lab --help.");
  }
  const url = agentUrl(target);
  const leeway = seconds("leeway", values.leeway);
  const timeout = seconds("timeout", values.timeout) ?? 10;
  if (timeout < 1 || timeout > 120) throw new Error("--timeout must be from 1 to 120 seconds.");
  const privateKeys = readPrivateKeys(values.dir ?? ".");
  const lab = await load();
  return check(
    () => lab.testKit({ privateKeys, issuer, audience, leeway }),
    (token) => present(url, token, timeout),
  );
}

/** @param {string[]} argv */
async function main(argv) {
  const [command, ...args] = argv;
  if (command === "help" || argv.includes("--help") || argv.includes("-h")) {
    console.log(USAGE);
    return EXIT.passed;
  }
  if (command === "--version") {
    print(manifest.version);
    return EXIT.passed;
  }
  if (command === "verify") return verifyCommand(args);
  if (command === "keys") return keysCommand(args);
  if (command === "check") return checkCommand(args);
  throw new Error(`The commands are verify, keys and check.\n\n${USAGE}`);
}

// A reader that has seen enough, such as `head`, closes the pipe. The exit code still counts.
process.stdout.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await main(process.argv.slice(2)).catch((error) => {
  console.error(`trust-lab: ${printable(error.message)}`);
  return EXIT.undecided;
});
