// The verifier against an independent one, the npm package jose.
import assert from "node:assert/strict";
import { createHmac, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compactVerify, createLocalJWKSet, jwtVerify } from "jose";
import { CLAIMS, PAIRS, POLICY, assertAccepted, check, jwkOf, lab, mint, segment } from "./issuer.js";

const succeeds = (promise) => promise.then(() => true, () => false);

test("jose agrees on which of the lesson's eight signatures are genuine", async () => {
  const { rows, jwks } = lab.run("tokens");
  const genuine = [];
  for (const { id, token, checks } of rows) {
    const theirs = await succeeds(compactVerify(token, createLocalJWKSet(jwks)));
    assert.equal(checks.find(({ name }) => name === "signature").status === "passed", theirs, id);
    if (theirs) genuine.push(id);
  }
  assert.deepEqual(genuine, ["Q1", "Q2", "Q3", "Q6", "Q8"]);
});

for (const [alg, { publicKey }] of Object.entries(PAIRS)) {
  test(`jose's ${alg} token is accepted, and refused once altered`, async () => {
    const [token, keys] = [await mint({ alg }), jwkOf(publicKey)];
    assertAccepted(check({ token, keys }));
    const [header, claims, signature] = token.split(".");
    const flipped = (at) => Buffer.from(signature, "base64url").map((byte, index) => byte ^ (index === at));
    for (const altered of [
      [segment({ alg, typ: "JWT" }), claims, signature],
      [header, segment({ ...CLAIMS, sub: "admin" }), signature],
      [header, claims, flipped(0).toString("base64url")],
      [header, claims, flipped(Buffer.byteLength(signature, "base64url") - 1).toString("base64url")],
      [header, claims, ""],
    ]) {
      assert.equal(check({ token: altered.join("."), keys }).reason, "bad_signature");
    }
  });
}

function joseAccepts(token, key, { issuer, audience, algorithms, leeway = 30, now }) {
  const names = { issuer: issuer || undefined, audience: audience || undefined };
  const clock = { clockTolerance: leeway, currentDate: new Date(now * 1000) };
  return succeeds(jwtVerify(token, key, { ...names, ...clock, algorithms, requiredClaims: ["exp"] }));
}

test("on 5,000 seeded tokens and policies, only the leeway's last instant differs", async () => {
  let state = 1;
  const pick = (...choices) => choices[(state = (state * 48_271) % 0x7fff_ffff) % choices.length];
  const usually = (usual, ...odd) => (pick(true, true, true, true, true, false) ? usual : pick(...odd));
  const { issuer, audience, now } = POLICY;
  const names = Object.keys(PAIRS);
  const reasons = {};
  let differences = 0;

  for (let round = 0; round < 1000; round++) {
    const alg = pick(...names);
    const near = () => now + pick(-1, 1) * pick(0, 0.5, 1, 29, 30, 30.5, 31, 120, 121);
    const claims = {
      iss: usually(issuer, undefined, null, `${issuer}/`, issuer.toUpperCase(), [issuer], 1),
      aud: usually(pick(audience, ["billing", audience]), undefined, "billing", [], [1, audience], "pay", {}),
      exp: usually(pick(now + 300, near()), undefined, null, String(now + 300), 0, -1),
      nbf: usually(pick(undefined, near()), null, "0", false),
      iat: usually(pick(undefined, near()), "today", now + 9999),
    };
    const [header, payload, signature] = (await mint({ alg }, claims)).split(".");
    const token = usually(
      [header, payload, signature],
      [header, segment({ ...claims, sub: "admin" }), signature],
      [segment({ alg: pick(...names, "none") }), payload, signature],
      [segment({ alg: "none" }), payload, ""],
      [header, payload, signature.slice(0, -4)],
      [header, payload],
    ).join(".");

    for (let trial = 0; trial < 5; trial++) {
      const key = PAIRS[usually(alg, ...names)].publicKey;
      const policy = {
        issuer: usually(issuer, false, "https://other.example"),
        audience: usually(audience, false, "billing"),
        algorithms: usually(pick(undefined, [alg]), ["RS256", "ES256"], [pick(...names)]),
        leeway: pick(0, 1, 30, 120),
        now,
      };
      const ours = lab.checkToken({ token, keys: jwkOf(key), ...policy });
      reasons[ours.reason] = (reasons[ours.reason] ?? 0) + 1;
      const context = JSON.stringify({ token, claims, policy, message: ours.message });
      if (ours.accepted === (await joseAccepts(token, key, policy))) continue;
      assert.ok(ours.accepted && policy.leeway > 0 && claims.exp === now - policy.leeway, context);
      assert.ok(await joseAccepts(token, key, { ...policy, leeway: policy.leeway + 1 }), context);
      differences++;
    }
  }
  const codes = "null malformed algorithm_not_allowed key_not_found bad_signature wrong_issuer " +
    "missing_expiry invalid_time expired not_yet_valid wrong_audience";
  for (const code of codes.split(" ")) assert.ok(reasons[code] >= 20, `${code}: ${reasons[code]}`);
  assert.ok(differences > 0);
});

const secret = PAIRS.HS256.publicKey;
const oct = jwkOf(secret);

/** A token of exactly these segments, which jose itself would not write. */
function hs256(header, payload, key = secret) {
  return `${header}.${payload}.${createHmac("sha256", key).update(`${header}.${payload}`).digest("base64url")}`;
}
const HEADER = segment({ alg: "HS256" });
const withHeader = (changes) => hs256(segment({ alg: "HS256", ...changes }), segment(CLAIMS));
const withClaims = (changes) => hs256(HEADER, segment({ ...CLAIMS, ...changes }));
const withText = (members) => hs256(HEADER, segment(JSON.stringify(CLAIMS).replace("{", `{${members},`)));
const ed25519Input = `${segment({ alg: "EdDSA" })}.${segment(CLAIMS)}`;
const ed25519 = `${ed25519Input}.${sign(null, Buffer.from(ed25519Input), PAIRS.EdDSA.privateKey).toString("base64url")}`;
const twoKeys = { keys: [1, 2].map(() => jwkOf(PAIRS.EdDSA.publicKey)) };
const short = Buffer.from("short");

// Each is a row of the table in docs/verification.md: our reason, the token, and each side's key.
const DIFFERENCES = {
  "`exp` exactly one leeway ago": [null, withClaims({ exp: POLICY.now - 30 })],
  "Text around the token": [null, `Bearer ${withClaims()}`],
  "Several keys fit": [null, ed25519, twoKeys, createLocalJWKSet(twoKeys)],
  "A `kid`, and keys that have none": [null, await mint({ alg: "EdDSA", kid: "a" }), twoKeys.keys[0], createLocalJWKSet({ keys: [twoKeys.keys[0]] })],
  "A time past the year 9999": ["invalid_time", withClaims({ exp: CLAIMS.exp * 1000 })],
  "A duplicate member": ["malformed", withText('"aud":"billing"')],
  "Half a surrogate pair in JSON": ["malformed", withText('"sub":"\\ud800"')],
  "JSON past the depth limit": ["malformed", withText(`"a":${"[".repeat(64)}${"]".repeat(64)}`)],
  "`crit` that names `b64`": ["malformed", withHeader({ crit: ["b64"], b64: true })],
  "`b64: false` without `crit`": ["malformed", withHeader({ b64: false })],
  "A `kid` that is not a string": ["malformed", withHeader({ kid: 1 })],
  "`=` padding": ["malformed", `${withClaims()}=`],
  "Unused base64 bits that are not zero": ["malformed", withClaims().replace(/.$/, (last) => String.fromCharCode(last.charCodeAt(0) + 1))],
  "An HMAC secret shorter than the hash": ["bad_key_size", hs256(HEADER, segment(CLAIMS), short), { kty: "oct", k: short.toString("base64url") }, short],
};

const docs = readFileSync(new URL("../../docs/verification.md", import.meta.url), "utf8");
for (const [name, [reason, token, keys = oct, theirKey = secret]] of Object.entries(DIFFERENCES)) {
  test(`a documented difference: ${name}`, async () => {
    assert.equal(check({ token, keys }).reason, reason);
    assert.equal(await joseAccepts(token, theirKey, POLICY), reason !== null);
    assert.ok(docs.includes(`| ${name} | ${reason ? `\`${reason}\`` : "accepted"} |`));
  });
}
