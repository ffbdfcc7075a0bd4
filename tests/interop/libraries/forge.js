// Keys and tokens that no careful library would make: any header, any claims, any size of key.
import { constants, createHmac, generateKeyPairSync, randomBytes, sign } from "node:crypto";

export const base64url = (bytes) => Buffer.from(bytes).toString("base64url");

/** `shape` is a number of RSA bits, a curve's name or `{ bytes }` of a secret. */
export function makeKey(shape) {
  if (shape.bytes) {
    const secret = randomBytes(shape.bytes);
    return { secret, jwk: { kty: "oct", k: base64url(secret) } };
  }
  const type = typeof shape === "number" ? "rsa" : shape === "Ed25519" ? "ed25519" : "ec";
  const pair = generateKeyPairSync(type, { rsa: { modulusLength: shape }, ec: { namedCurve: shape } }[type]);
  return { ...pair, jwk: pair.publicKey.export({ format: "jwk" }) };
}

/** Header and claims are objects, or JSON text that is signed as it is. */
export function forge({ privateKey, secret }, header, claims, { alg = header.alg, saltLength } = {}) {
  const input = [header, claims].map((part) => base64url(typeof part === "string" ? part : JSON.stringify(part))).join(".");
  const hash = alg.startsWith("Ed") ? null : `sha${alg.slice(2)}`;
  const pss = alg.startsWith("PS") && { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: saltLength ?? alg.slice(2) / 8 };
  const signature = secret
    ? createHmac(hash, secret).update(input).digest()
    : sign(hash, Buffer.from(input), { key: privateKey, dsaEncoding: "ieee-p1363", ...pss });
  return `${input}.${base64url(signature)}`;
}
