// The `keys` command, and the files that it leaves for `check`.
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { load } from "../api.js";
import { EXIT, FLAG, TEXT, print } from "./io.js";

export const KEYS_USAGE = `trust-lab keys [--algorithms ES256] [--dir .] [--json]
  Writes a JWKS to pin in a test deployment, and its private keys.
  --algorithms           those that your agent allows, with commas`;

const JWKS_FILE = "trust-lab.jwks.json";
const PRIVATE_FILE = "trust-lab.private.json";
const OWNER_ONLY = 0o600;
const SECRET_WARNING = "It holds a shared secret, so only you can read it: never serve it, and keep it out of version control.";

/** @param {string[]} args */
export async function keysCommand(args) {
  const { values } = parseArgs({ args, options: { algorithms: TEXT, dir: TEXT, json: FLAG } });
  // The wasm reads and checks the names.
  const algorithms = /** @type {any} */ (values.algorithms);
  const { jwks, privateKeys } = (await load()).testKeys({ algorithms });
  const folder = values.dir ?? ".";
  const [jwksPath, privatePath] = [join(folder, JWKS_FILE), join(folder, PRIVATE_FILE)];
  const holdsSecret = jwks.keys.some(({ kty }) => kty === "oct");
  saveAll(folder, [
    { path: privatePath, content: privateKeys, mode: OWNER_ONLY },
    { path: jwksPath, content: jwks, mode: holdsSecret ? OWNER_ONLY : undefined },
  ]);
  const lines = [
    `Wrote ${jwksPath}. Pin it in a test deployment of your agent, never in production.`,
    ...(holdsSecret ? [SECRET_WARNING] : []),
    `Wrote ${privatePath}. Whoever reads it can get into that deployment: keep it out of version control.`,
    "Next: trust-lab check URL --issuer ISSUER --audience AUDIENCE",
  ];
  print(values.json ? JSON.stringify({ jwks: jwksPath, privateKeys: privatePath }, null, 2) : lines.join("\n"));
  return EXIT.passed;
}

/**
 * Writes every file or none, and overwrites nothing.
 * @param {string} folder
 * @param {{ path: string, content: object, mode?: number }[]} files
 */
function saveAll(folder, files) {
  const newFolder = mkdirSync(folder, { recursive: true });
  const made = newFolder ? [newFolder] : [];
  try {
    for (const { path, content, mode } of files) {
      const file = openSync(path, "wx", mode);
      made.push(path);
      writeFileSync(file, `${JSON.stringify(content, null, 2)}\n`);
      closeSync(file);
    }
  } catch (cause) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    const { code, path } = /** @type {NodeJS.ErrnoException} */ (cause);
    if (code !== "EEXIST") throw cause;
    throw new Error(`${path} already exists. Delete both key files, or choose another --dir.`, { cause });
  }
}

/**
 * The text of the private key file in `folder`.
 * @param {string} folder
 */
export function readPrivateKeys(folder) {
  const path = join(folder, PRIVATE_FILE);
  if (!existsSync(path)) throw new Error(`There is no ${path}. Run "trust-lab keys" first, or name its folder with --dir.`);
  return readFileSync(path, "utf8");
}
