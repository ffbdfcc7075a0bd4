// The `keys` command, and the files that it leaves for `check`.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const JWKS_FILE = "trust-lab.jwks.json";
const PRIVATE_FILE = "trust-lab.private.json";
const OWNER_ONLY = 0o600;
const SECRET_WARNING = "It holds a shared secret, so only you can read it: never serve it, and keep it out of version control.";

/**
 * Writes a pair of key files into `folder`, unless either exists.
 * @param {string} folder
 * @param {{ jwks: import("../types/api.js").Jwks, privateKeys: object }} keys
 * @returns {string} What to tell the user.
 */
export function saveKeys(folder, { jwks, privateKeys }) {
  const [jwksPath, privatePath] = [join(folder, JWKS_FILE), join(folder, PRIVATE_FILE)];
  const taken = [jwksPath, privatePath].find((path) => existsSync(path));
  if (taken) throw new Error(`${taken} already exists. Delete both key files, or choose another --dir.`);

  const holdsSecret = jwks.keys.some(({ kty }) => kty === "oct");
  mkdirSync(folder, { recursive: true });
  // "wx" also refuses a file that appeared since the test above, and a dangling link.
  writeFileSync(privatePath, `${JSON.stringify(privateKeys, null, 2)}\n`, { flag: "wx", mode: OWNER_ONLY });
  writeFileSync(jwksPath, `${JSON.stringify(jwks, null, 2)}\n`, { flag: "wx", mode: holdsSecret ? OWNER_ONLY : undefined });
  return [
    `Wrote ${jwksPath}. Pin it in a test deployment of your agent, never in production.`,
    ...(holdsSecret ? [SECRET_WARNING] : []),
    `Wrote ${privatePath}. Whoever reads it can get into that deployment: keep it out of version control.`,
    "Next: trust-lab check URL --issuer ISSUER --audience AUDIENCE",
  ].join("\n");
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
