// Every form that a key arrives in. certificates.json holds our own certificates, made with
// `openssl req`, and a token that each one's key signed.
import assert from "node:assert/strict";
import { X509Certificate, generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CLAIMS, PAIRS, assertAccepted, assertRefused, check, jwkOf, mint } from "./issuer.js";

const certificates = JSON.parse(readFileSync(new URL("certificates.json", import.meta.url)));
const pem = (key, type, options) => key.export({ type, format: "pem", ...options });
const body = (text) => text.replace(/-----.*\n/g, "");

const SPELLINGS = {
  "as written": (text) => text,
  "with a BOM and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "on one line": (text) => text.replaceAll("\n", ""),
  "with spaces for line breaks": (text) => text.replaceAll("\n", " "),
  "indented in YAML": (text) => `key: |\n${text.replace(/^/gm, "    ")}`,
  "in an environment file": (text) => `KEY=${JSON.stringify(text)}`,
  "in JSON with optional escapes": (text) =>
    JSON.stringify({ main: text }).replaceAll("/", "\\/").replaceAll("=", "\\u003d"),
  "without armour": body,
  "without armour, on one line": (text) => body(text).replaceAll("\n", ""),
  "without armour, with CRLF": (text) => body(text).replaceAll("\n", "\r\n"),
  "without armour, as a JSON string": (text) => JSON.stringify(body(text)),
};

function assertRead(token, text, isPrivate) {
  for (const [name, spell] of Object.entries(SPELLINGS)) {
    const result = check({ token, keys: spell(text) });
    assertAccepted(result, `${text.split("\n")[0]} ${name}`);
    assert.equal(/private key/.test(result.remarks), isPrivate, name);
  }
}

for (const [alg, publicTypes, privateTypes] of [
  ["RS256", ["spki", "pkcs1"], ["pkcs8", "pkcs1"]],
  ["ES256", ["spki"], ["pkcs8", "sec1"]],
  ["ES384", ["spki"], ["pkcs8", "sec1"]],
  ["ES512", ["spki"], ["pkcs8", "sec1"]],
  ["EdDSA", ["spki"], ["pkcs8"]],
]) {
  const { publicKey, privateKey } = PAIRS[alg];
  const token = await mint({ alg, kid: "main" });

  test(`${alg} keys are read from PEM in every spelling`, () => {
    for (const type of publicTypes) assertRead(token, pem(publicKey, type), false);
    for (const type of privateTypes) assertRead(token, pem(privateKey, type), true);
  });

  test(`${alg} keys are read from a JWK, a JWKS or a list, as text or as objects`, () => {
    for (const jwk of [jwkOf(publicKey), { ...jwkOf(privateKey), key_ops: ["sign"] }]) {
      for (const keys of [jwk, { keys: [jwk] }, [jwk]]) {
        const text = `\ufeff${JSON.stringify(keys, null, 2).replaceAll("\n", "\r\n")}`;
        assertAccepted(check({ token, keys }));
        const result = check({ token, keys: text });
        assertAccepted(result);
        assert.equal(/private key/.test(result.remarks), "d" in jwk);
        assert.ok(!JSON.stringify(result).includes(jwkOf(privateKey).d));
      }
    }
  });
}

for (const [name, { certificate, token }] of Object.entries(certificates)) {
  test(`a certificate is read as PEM and as x5c: ${name}`, () => {
    assertRead(token, certificate, false);
    const { raw, publicKey } = new X509Certificate(certificate);
    const x5c = [raw.toString("base64")];
    assertAccepted(check({ token, keys: { x5c } }));
    assertAccepted(check({ token, keys: { keys: [{ kty: jwkOf(publicKey).kty, kid: "main", x5c }] } }));
    assertRefused(check({ token, keys: { kid: "old", x5c } }), "key_not_found", /"old"/);
  });
}

test("several files read as one set, whatever their forms", async () => {
  const keys = [
    pem(PAIRS.RS256.publicKey, "spki"),
    JSON.stringify(jwkOf(PAIRS.EdDSA.publicKey)),
    "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----",
    pem(PAIRS.ES256.privateKey, "sec1"),
  ].join("\n");
  for (const alg of ["RS256", "EdDSA", "ES256"]) {
    assertAccepted(check({ token: await mint({ alg }), keys }), alg);
  }
});

test("a key that cannot be used is named, and spoils no other", async () => {
  const token = await mint({ alg: "ES256" });
  const locked = { cipher: "aes-128-cbc", passphrase: "fictional" };
  const unknown = (...type) => pem(generateKeyPairSync(...type).publicKey, "spki");
  for (const [keys, words] of [
    [pem(PAIRS.ES256.privateKey, "pkcs8", locked), /encrypted private key/],
    [unknown("ec", { namedCurve: "secp256k1" }), /unknown type or curve/],
    [unknown("ed448"), /unknown type or curve/],
  ]) {
    assertRefused(check({ token, keys }), "key_not_found", words);
    assertAccepted(check({ token, keys: keys + pem(PAIRS.ES256.publicKey, "spki") }));
  }
  const keys = pem(PAIRS.ES256.privateKey, "sec1", locked);
  assertRefused(check({ token, keys }), "unreadable_keys", /encrypted/);
});

test("a token signed with the public key as its secret gets nowhere", async () => {
  for (const { publicKey } of [PAIRS.RS256, PAIRS.ES256, PAIRS.EdDSA]) {
    for (const spell of Object.values(SPELLINGS)) {
      const text = spell(pem(publicKey, "spki"));
      const token = await mint({ alg: "HS256" }, CLAIMS, Buffer.from(text));
      assertRefused(check({ token, keys: text }), "algorithm_not_allowed", /HS256 fits none/);
      assertRefused(check({ token, keys: text, algorithms: ["HS256"] }), "key_not_found", /HS256/);
      assertRefused(check({ token, secret: text }), "key_not_found", /never used as an HMAC/);
    }
  }
});
