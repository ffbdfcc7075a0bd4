// The `verify` command: a token from stdin, and every check of `checkToken`.
import { parseArgs } from "node:util";
import { load } from "../api.js";
import { EXIT, FLAG, TEXT, TEXTS, print, readFileOf, readKeys, readText, seconds } from "./io.js";

export const VERIFY_USAGE = `trust-lab verify --keys FILE --issuer ISSUER --audience AUDIENCE [--json] < token
  Checks a token, which may be a whole pasted request. Fetches nothing.
  --keys FILE            a JWKS, JWK or PEM; may be repeated
  --secret-file FILE     a shared secret, read as --secret-encoding: text, base64 or hex
  --issuer, --audience   may be repeated; --any-issuer and --any-audience waive them
  --audience-claim       aud (default) or client_id
  --kind                 access (default) or id
  --scope                a scope to require; may be repeated
  --algorithms           with commas; by default, those that fit the keys
  --leeway, --now        seconds of clock skew (30); Unix seconds or a date
  --proof-file FILE      a DPoP proof, for the request's --method and --url
  --certificate FILE     the client's certificate, for a token that is bound to one`;

const OPTIONS = {
  keys: TEXTS,
  "secret-file": TEXT,
  "secret-encoding": TEXT,
  issuer: TEXTS,
  "any-issuer": FLAG,
  audience: TEXTS,
  "any-audience": FLAG,
  "audience-claim": TEXT,
  kind: TEXT,
  scope: TEXTS,
  algorithms: TEXTS,
  leeway: TEXT,
  now: TEXT,
  "proof-file": TEXT,
  method: TEXT,
  url: TEXT,
  certificate: TEXT,
  json: FLAG,
};

/** @param {string[]} args */
export async function verifyCommand(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length > 0) {
    throw new Error("verify reads the token on stdin, since ps and the shell's history would keep an argument.");
  }
  /** @param {"secret-file" | "proof-file" | "certificate"} option */
  const file = (option) => (values[option] === undefined ? undefined : readFileOf(`--${option}`, values[option]));
  /** @param {"issuer" | "audience"} option */
  const names = (option) => {
    if (!values[`any-${option}`]) return values[option];
    if (values[option]) throw new Error(`Give --${option} or --any-${option}, not both.`);
    return false;
  };
  const settings = {
    keys: await readKeys(values.keys),
    secret: await file("secret-file"),
    secretEncoding: values["secret-encoding"],
    issuer: names("issuer"),
    audience: names("audience"),
    audienceClaim: values["audience-claim"],
    kind: values.kind,
    scopes: values.scope,
    algorithms: values.algorithms,
    leeway: seconds("leeway", values.leeway),
    now: values.now,
    proof: await file("proof-file"),
    method: values.method,
    url: values.url,
    certificate: await file("certificate"),
  };
  if (process.stdin.isTTY) console.error("Paste the token, then press Enter and Ctrl-D.");
  const [lab, token] = await Promise.all([load(), readText(process.stdin)]);
  // The wasm checks the values.
  const result = lab.checkToken(/** @type {import("../types/api.js").TokenQuestion} */ ({ ...settings, token }));
  // Output ends up in logs, so it names the tokens to choose from without repeating them.
  const candidates = result.candidates?.map(({ name }) => ({ name }));
  print(values.json ? JSON.stringify({ ...result, candidates }, null, 2) : report(result));
  if (result.accepted) return EXIT.passed;
  return result.incomplete ? EXIT.undecided : EXIT.failed;
}

/** @param {import("../types/api.js").TokenResult} result */
function report({ accepted, incomplete, reason, message, checks, remarks }) {
  const heading = accepted ? "Accepted." : `${incomplete ? "Not accepted yet" : "Refused"} (${reason}).`;
  const rows = checks.map(({ name, status, evidence, fix }) => {
    const row = `${status === "failed" ? "FAILED " : status.padEnd(7)}  ${name.padEnd(10)}  `;
    return row + evidence + (fix ? `\n${" ".repeat(row.length)}Fix: ${fix}` : "");
  });
  return [`${heading} ${message}`, rows.join("\n"), remarks.join("\n")].filter(Boolean).join("\n\n");
}
