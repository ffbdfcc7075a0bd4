// checkToken in the built wasm: its defaults, and the refusals that need real keys to provoke.
import assert from "node:assert/strict";
import { X509Certificate, constants, createHash, generateKeyPairSync, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { EncryptJWT, calculateJwkThumbprint } from "jose";
import { CLAIMS, PAIRS, POLICY, assertAccepted, assertRefused, check, jwkOf, lab, mint, proofFor, segment } from "./issuer.js";

const keys = { keys: [jwkOf(PAIRS.ES256.publicKey), jwkOf(PAIRS.RS256.publicKey)] };
const es256 = (changes) => mint({ alg: "ES256" }, { ...CLAIMS, ...changes });
const input = (alg) => `${segment({ alg })}.${segment(CLAIMS)}`;
const signed = (text, key, encoding = "base64url") =>
  `${text}.${sign("sha256", Buffer.from(text), key).toString(encoding)}`;

test("by default the leeway is 30 s and the clock is the system's", async () => {
  assertAccepted(check({ token: await es256({ exp: POLICY.now - 30 }), keys }));
  assertRefused(check({ token: await es256({ exp: POLICY.now - 31 }), keys }), "expired", /31 s > 30 s/);
  const reason = async (life) =>
    check({ token: await es256({ exp: Date.now() / 1000 + life }), keys, now: undefined }).reason;
  assert.deepEqual([await reason(3600), await reason(-3600)], [null, "expired"]);
});

test("only false waives the issuer or the audience", async () => {
  const token = await es256({ iss: "other", aud: "other" });
  for (const unset of [undefined, null, ""]) {
    assert.equal(check({ token, keys, issuer: unset, audience: false }).reason, "issuer_not_set");
    assert.equal(check({ token, keys, issuer: false, audience: unset }).reason, "audience_not_set");
  }
  assertAccepted(check({ token, keys, issuer: false, audience: false }));
  const { signature, claims } = lab.checkToken({ token, keys });
  assert.deepEqual([signature, claims.aud], ["valid", "other"]);
});

test("a secret is exactly the text typed, and as long as the hash", async () => {
  const secret = " é".padEnd(31, "x");
  const token = await mint({ alg: "HS256" }, CLAIMS, Buffer.from(secret));
  const result = check({ token, secret });
  assertAccepted(result);
  assert.ok(!JSON.stringify(result).includes(secret));
  assertRefused(check({ token, secret: `${secret}\n` }), "bad_signature", /shared secret/);
  assertRefused(check({ token, secret: secret.trim() }), "bad_key_size", /31 bytes/);
  assertRefused(check({ token, keys: secret }), "unreadable_keys", /field of its own/);
});

test("a genuine signature by a short RSA key is refused", () => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const token = signed(input("RS256"), privateKey);
  assertRefused(check({ token, keys: jwkOf(publicKey) }), "bad_key_size", /only 1024 bits/);
});

test("a DER-encoded ECDSA signature is named, wrapped or not", () => {
  const token = signed(input("ES256"), PAIRS.ES256.privateKey);
  for (const text of [token, token.replace(/.{50}/g, "$&\n")]) {
    assertRefused(check({ token: text, keys }), "bad_signature", /DER-encoded/);
  }
});

test("RSA padding and salt must be those of the algorithm named", () => {
  const key = PAIRS.RS256.privateKey;
  const pss = (saltLength) => ({ key, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength });
  assertAccepted(check({ token: signed(input("PS256"), pss(32)), keys }));
  for (const [alg, signer] of [["PS256", pss(0)], ["PS256", pss(64)], ["PS256", key], ["RS256", pss(32)]]) {
    assertRefused(check({ token: signed(input(alg), signer), keys }), "bad_signature", /not match/);
  }
});

test("an ECDSA signature of zeros proves nothing", () => {
  const token = `${input("ES256")}.${Buffer.alloc(64).toString("base64url")}`;
  assertRefused(check({ token, keys }), "bad_signature", /not match/);
});

test("a padded token is refused, but decoded and verified as given", () => {
  const padded = (text) => text.padEnd(Math.ceil(text.length / 4) * 4, "=");
  const text = [{ alg: "ES256", kid: "a" }, CLAIMS].map(segment).map(padded).join(".");
  assert.match(text, /=/);
  const token = `${signed(text, { key: PAIRS.ES256.privateKey, dsaEncoding: "ieee-p1363" })}==`;
  const result = check({ token, keys });
  assertRefused(result, "malformed", /AWS/);
  assert.deepEqual([result.signature, result.claims], ["valid", CLAIMS]);
});

test("a JWE is named and its header shown", async () => {
  const header = { alg: "RSA-OAEP-256", enc: "A256GCM" };
  const token = await new EncryptJWT(CLAIMS).setProtectedHeader(header).encrypt(PAIRS.RS256.publicKey);
  const result = check({ token, keys });
  assertRefused(result, "malformed", /JWE/);
  assert.deepEqual([result.header, result.claims], [header, null]);
});

test("of several tokens, each candidate can be checked", async () => {
  const response = { access_token: await es256(), id_token: await es256({ aud: "app" }) };
  const { reason, candidates } = check({ token: JSON.stringify(response), keys });
  assert.equal(reason, "several_tokens");
  assert.deepEqual(
    candidates.map(({ name, token }) => [name, check({ token, keys }).reason]),
    [["access_token", null], ["id_token", "wrong_audience"]],
  );
});

test("claims reach JavaScript with every digit, and as data only", async () => {
  const token = await mint({ alg: "ES256" }, '{"id":12345678901234567890,"__proto__":{"admin":true}}');
  const { claims } = check({ token, keys });
  assert.deepEqual([claims.id, claims.admin], ["12345678901234567890", undefined]);
});

test("input past a limit is a result, and the next call is unharmed", async () => {
  const token = await es256();
  const deep = "[".repeat(400_000) + "]".repeat(400_000);
  assertRefused(check({ token: token.padEnd(65_537), keys }), "malformed", /64 KiB/);
  assertRefused(check({ token, keys: " ".repeat(2 ** 20 + 1) }), "unreadable_keys", /1 MiB/);
  assertRefused(check({ token, keys: `{"keys":${deep}}` }), "unreadable_keys", /64 levels/);
  assertRefused(check({ token, keys: Array(1001).fill(keys.keys[0]) }), "unreadable_keys", /1,000/);
  assertRefused(check({ token: "\ud800" }), "malformed", /not a JWT/);
  assertAccepted(check({ token, keys }));
});

test("keys far past a limit are refused as a result, before the wasm grows", async () => {
  const token = await es256();
  let deep = {};
  for (let level = 0; level < 100_000; level += 1) deep = { keys: [deep] };
  const huge = "A".repeat(100 * 2 ** 20);
  const before = process.memoryUsage().external;
  assertRefused(check({ token, keys: deep }), "unreadable_keys", /64 levels/);
  assertRefused(check({ token, keys: huge }), "unreadable_keys", /1 MiB/);
  assertRefused(check({ token, secret: huge }), "unreadable_keys", /1 MiB/);
  assertRefused(check({ token: huge, keys }), "malformed", /64 KiB/);
  assert.ok(process.memoryUsage().external - before < 32 * 2 ** 20);
});

test("a proof by any kind of key meets the thumbprint that jose computes", async () => {
  const request = { keys, method: "POST", url: "https://Agent.example:443/a2a?x" };
  for (const alg of Object.keys(PAIRS).filter((name) => !name.startsWith("HS"))) {
    const token = await es256({ cnf: { jkt: await calculateJwkThumbprint(jwkOf(PAIRS[alg].publicKey)) } });
    assertAccepted(check({ ...request, token, proof: await proofFor(token, alg) }), alg);
    assertRefused(check({ ...request, token }), "proof_required", /DPoP proof/);
    const stolen = await proofFor(token, alg === "ES384" ? "ES256" : "ES384");
    assertRefused(check({ ...request, token, proof: stolen }), "bad_proof", /another key/);
  }
});

test("a certificate meets the thumbprint of its DER", async () => {
  const samples = Object.values(JSON.parse(readFileSync(new URL("certificates.json", import.meta.url))));
  for (const { certificate } of samples) {
    const hash = createHash("sha256").update(new X509Certificate(certificate).raw).digest("base64url");
    const token = await es256({ cnf: { "x5t#S256": hash } });
    assertAccepted(check({ token, keys, certificate }));
    const publicKey = new X509Certificate(certificate).publicKey.export({ type: "spki", format: "pem" });
    assertRefused(check({ token, keys, certificate: publicKey }), "bad_proof", /no whole X.509/);
  }
});
