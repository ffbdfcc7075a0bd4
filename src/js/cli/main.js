#!/usr/bin/env node
// The `trust-lab` command. It does the input and output, and the wasm decides.
import manifest from "../../../package.json" with { type: "json" };
import { CARD_USAGE, cardCommand } from "./card.js";
import { CHECK_USAGE, checkCommand } from "./check.js";
import { EXIT, print, printable } from "./io.js";
import { KEYS_USAGE, keysCommand } from "./keys.js";
import { VERIFY_USAGE, verifyCommand } from "./verify.js";

const USAGE = `Test whom your A2A agent lets in.

${CHECK_USAGE}

${KEYS_USAGE}

${VERIFY_USAGE}

${CARD_USAGE}

Exit code: 0 if it passed, 1 if it failed, 2 if it could not tell.`;

/** @param {string[]} argv */
async function main(argv) {
  const [command, ...args] = argv;
  if (command === "help" || argv.includes("--help") || argv.includes("-h")) {
    print(USAGE);
    return EXIT.passed;
  }
  if (command === "--version") {
    print(manifest.version);
    return EXIT.passed;
  }
  if (command === "verify") return verifyCommand(args);
  if (command === "keys") return keysCommand(args);
  if (command === "check") return checkCommand(args);
  if (command === "card") return cardCommand(args);
  throw new Error(`The commands are verify, card, keys and check.\n\n${USAGE}`);
}

// A reader that has seen enough, such as `head`, closes the pipe. The exit code still counts.
process.stdout.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await main(process.argv.slice(2)).catch((error) => {
  console.error(`trust-lab: ${printable(error.message)}`);
  return EXIT.undecided;
});
