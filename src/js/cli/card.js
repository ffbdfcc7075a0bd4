// The `card` command: an Agent Card from a file, stdin or its agent, and all that `checkCard` says.
import { parseArgs } from "node:util";
import { describeCard, fetchCard } from "built:glue";
import { load } from "../api.js";
import { toJson } from "../json.js";
import { send } from "./http.js";
import { EXIT, FLAG, TEXT, TEXTS, print, printable, readFileOf, readKeys, readText, timeoutOf } from "./io.js";

export const CARD_USAGE = `trust-lab card FILE|URL [--keys FILE] [--repair] [--json]
  Checks an Agent Card: its form, its safety, its signatures, and which SDKs can use it. - is stdin.
  --keys FILE            the publisher's JWKS, JWK or PEM; may be repeated. A jku is never followed.
  --origin URL           where a file's Card is served
  --repair               print the repaired Card, and on stderr what was changed
  --timeout              the seconds to wait for each answer (10)`;

const OPTIONS = { keys: TEXTS, origin: TEXT, repair: FLAG, timeout: TEXT, json: FLAG };

/** @param {string[]} args */
export async function cardCommand(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new Error("card needs one file or URL. See trust-lab --help.");
  const [place] = positionals;
  const isUrl = place.includes("://");
  const [keys] = await Promise.all([readKeys(values.keys), load()]);
  if (values.keys && keys.trim() === "") throw new Error("The file given as --keys is empty.");
  const card = await (isUrl ? download(place, timeoutOf(values.timeout)) : readFile(place));
  const origin = values.origin ?? (isUrl ? place : undefined);

  /** @type {{ result: import("../types/api.js").CardResult, outcome: keyof typeof EXIT, text: string, repairText: string }} */
  const { result, outcome, text, repairText } = JSON.parse(describeCard(toJson({ card, keys, origin }, "The argument"), isUrl));
  if (values.json) print(JSON.stringify(result, null, 2));
  else if (!values.repair) print(text);
  else if (result.repaired === null) console.error(printable(text));
  else {
    print(result.repaired);
    console.error(printable(repairText));
  }
  return EXIT[outcome];
}

/** @param {string} path */
function readFile(path) {
  return path === "-" ? readText(process.stdin) : readFileOf("the Card", path);
}

/**
 * @param {string} url
 * @param {number} timeout
 */
function download(url, timeout) {
  return fetchCard(JSON.stringify({ url }), async (request) => JSON.stringify(await send(JSON.parse(request), timeout)));
}
