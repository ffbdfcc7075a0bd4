// A fictional issuer whose keys come from node:crypto, and whose tokens from jose.
import assert from "node:assert/strict";
import { createHash, createSecretKey, generateKeyPairSync, randomBytes } from "node:crypto";
import { CompactSign } from "jose";
import { load } from "../../dist/api.js";

export const lab = await load();
export const POLICY = { issuer: "https://id.example", audience: "payments", now: 1_800_000_000 };
export const CLAIMS = { iss: POLICY.issuer, aud: POLICY.audience, exp: POLICY.now + 300 };

const rsa = generateKeyPairSync("rsa", { modulusLength: 2048 });
const ec = (namedCurve) => generateKeyPairSync("ec", { namedCurve });
const ed25519 = generateKeyPairSync("ed25519");
const secret = createSecretKey(randomBytes(64));
const shared = { publicKey: secret, privateKey: secret };

/** A key pair for every supported algorithm. */
export const PAIRS = {
  ...{ RS256: rsa, RS384: rsa, RS512: rsa, PS256: rsa, PS384: rsa, PS512: rsa },
  ...{ ES256: ec("P-256"), ES384: ec("P-384"), ES512: ec("P-521") },
  ...{ EdDSA: ed25519, Ed25519: ed25519, HS256: shared, HS384: shared, HS512: shared },
};

export const jwkOf = (key) => key.export({ format: "jwk" });
const bytes = (part) => Buffer.from(typeof part === "string" ? part : JSON.stringify(part));
export const segment = (part) => bytes(part).toString("base64url");

/** `claims` is an object, or the payload's exact text. */
export function mint(header, claims = CLAIMS, key = PAIRS[header.alg].privateKey) {
  return new CompactSign(bytes(claims)).setProtectedHeader(header).sign(key);
}

/** A DPoP proof by the key of `alg`, for a POST to https://agent.example/a2a. */
export function proofFor(token, alg, changes) {
  const ath = createHash("sha256").update(token).digest("base64url");
  const claims = { jti: "1", htm: "POST", htu: "https://agent.example/a2a", iat: POLICY.now, ath, ...changes };
  return mint({ alg, typ: "dpop+jwt", jwk: jwkOf(PAIRS[alg].publicKey) }, claims);
}

export const check = (question) => lab.checkToken({ ...POLICY, ...question });

export function assertAccepted({ accepted, reason, signature, message }, label = "") {
  assert.deepEqual([accepted, reason, signature], [true, null, "valid"], `${label}: ${message}`);
}

export function assertRefused({ accepted, reason, message }, code, words) {
  assert.deepEqual([accepted, reason], [false, code], message);
  assert.match(message, words);
}
