// The `keys` command, and the files that it leaves for `check`.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PUBLIC_FILE = "trust-lab.jwks.json";
const PRIVATE_FILE = "trust-lab.private.json";

/**
 * Writes a pair of key files into `folder`, unless either exists.
 * @param {string} folder
 * @param {{ jwks: object, privateKeys: object }} keys
 * @returns {string} What to tell the user.
 */
export function saveKeys(folder, { jwks, privateKeys }) {
  const [publicPath, privatePath] = [join(folder, PUBLIC_FILE), join(folder, PRIVATE_FILE)];
  const taken = [publicPath, privatePath].find((path) => existsSync(path));
  if (taken) throw new Error(`${taken} already exists. Delete both key files, or choose another --dir.`);

  mkdirSync(folder, { recursive: true });
  // "wx" also refuses a file that appeared since the test above, and a dangling link.
  writeFileSync(privatePath, `${JSON.stringify(privateKeys, null, 2)}\n`, { flag: "wx", mode: 0o600 });
  writeFileSync(publicPath, `${JSON.stringify(jwks, null, 2)}\n`, { flag: "wx" });
  return [
    `Wrote ${publicPath}. Pin it in a test deployment of your agent, never in production.`,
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
