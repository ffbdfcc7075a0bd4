// The `check` command. The wasm chooses each request, reads each answer and writes the report.
import { parseArgs } from "node:util";
import { checkAgent } from "built:glue";
import { load } from "../api.js";
import { readPrivateKeys } from "./keys.js";
import { send } from "./http.js";
import { EXIT, FLAG, TEXT, TEXTS, print, printable, readFileOf, seconds, timeoutOf } from "./io.js";

export const CHECK_USAGE = `trust-lab check URL [--json]
  Tries every door of a running agent, from its endpoint, base URL or Card's URL. Starts no work.
  --token-file FILE      a real token, to get in with and to forge from
  --issuer, --audience   or mint every kind of bad token, with the keys of trust-lab keys
  --scope, --claim N=V   what else the minted tokens carry; may be repeated
  --audience-claim, --kind, --leeway   as the agent is configured; see verify
  --dir                  the folder of the key files (.)
  --message TEXT         also start a real task, and see that a second caller cannot read it
  --skip BINDING         leave out an interface that cannot be tried, such as GRPC
  --timeout              the seconds to wait for each answer (10)`;

const FOR_MINTING = { issuer: TEXTS, audience: TEXTS, scope: TEXTS, claim: TEXTS, "audience-claim": TEXT, kind: TEXT, leeway: TEXT, dir: TEXT };
const OPTIONS = { ...FOR_MINTING, "token-file": TEXTS, message: TEXT, skip: TEXTS, timeout: TEXT, json: FLAG };

/** @typedef {ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"]} Values */

/** @param {string[]} args */
export async function checkCommand(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new Error("check needs one URL. See trust-lab --help.");
  const timeout = timeoutOf(values.timeout);
  const tokens = await Promise.all((values["token-file"] ?? []).map((path) => readFileOf("--token-file", path)));
  const settings = { url: positionals[0], kit: kitSettings(values), tokens, skip: values.skip, message: values.message };

  await load();
  let sent = 0;
  const sendAndCount = async (/** @type {string} */ request) => {
    showProgress(`Request ${(sent += 1)}`);
    return JSON.stringify(await send(JSON.parse(request), timeout));
  };
  const checked = await checkAgent(JSON.stringify(settings), sendAndCount).finally(() => showProgress(""));
  /** @type {{ report: { outcome: keyof typeof EXIT }, text: string }} */
  const { report, text } = JSON.parse(checked);
  if (values.json) print(JSON.stringify(report, null, 2));
  else process.stdout.write(`${coloured(printable(text))}\n`);
  return EXIT[report.outcome];
}

/** @param {Values} values */
function kitSettings(values) {
  const given = Object.keys(FOR_MINTING).filter((option) => option in values);
  if (values["token-file"]) {
    // With a real token, --issuer and --audience only repeat what it says.
    const shaping = given.find((option) => option !== "issuer" && option !== "audience");
    if (shaping) throw new Error(`--${shaping} is for minted tokens, and --token-file mints none.`);
    return undefined;
  }
  if (given.length === 0) return undefined;
  if (!values.issuer || !values.audience) throw new Error("Minting tokens needs both --issuer and --audience.");
  return {
    issuer: values.issuer,
    audience: values.audience,
    audienceClaim: values["audience-claim"],
    kind: values.kind,
    scopes: values.scope,
    claims: Object.fromEntries((values.claim ?? []).map(claim)),
    leeway: seconds("leeway", values.leeway),
    privateKeys: readPrivateKeys(values.dir ?? "."),
  };
}

/**
 * `NAME=VALUE`. A value is text, unless it is a JSON list, object or quoted string, true, false or null.
 * @param {string} option
 */
function claim(option) {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(option) ?? [];
  if (!name) throw new Error("--claim takes NAME=VALUE, such as tenant=north.");
  try {
    return [name, /^([[{"]|(true|false|null)$)/.test(value) ? JSON.parse(value) : value];
  } catch (cause) {
    throw new Error(`The value of --claim ${name} starts as JSON, but is not valid JSON.`, { cause });
  }
}

/** @param {string} text */
function showProgress(text) {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001b[K${text}`);
}

/** @param {string} report */
function coloured(report) {
  if (!process.stdout.isTTY || !process.stdout.hasColors()) return report;
  return report
    .replace(/\b(FAIL|OPEN|WEAK)\b/g, "\u001b[1;31m$&\u001b[0m")
    .replace(/^(UNKNOWN|WARNING)\b/gm, "\u001b[33m$&\u001b[0m")
    .replace(/^.*/, "\u001b[1m$&\u001b[0m");
}
