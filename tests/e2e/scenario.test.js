// The published JSON Schema and the reader in the wasm agree on what a scenario is.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { createLocalJWKSet, jwtVerify } from "jose";
import { lab } from "./issuer.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const schemaAllows = new Ajv({ strictTypes: false }).compile(JSON.parse(read("dist/scenario.schema.json")));

function readerAllows(scenario) {
  try {
    return lab.run("tokens", {}, JSON.stringify(scenario)).rows.length > 0;
  } catch (error) {
    assert.match(error.message, /scenario/);
    return false;
  }
}

const FULL = {
  $schema: "scenario.schema.json",
  version: 1,
  receiver: { name: "orders-agent", audience: "orders" },
  issuer: "https://id.example",
  policy: { signature: "verify", algorithms: "header", keys: "jku", audience: false, leeway: 5 },
  requests: [
    { label: "One", legitimate: true, made: "issuer", algorithm: "ES256", claims: { sub: "a", iat: -5, nbf: -5, exp: 60 } },
    { label: "Two", legitimate: false, made: "edited", edits: { scope: "write" } },
  ],
};
const claimsNumbering = (count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`c${index}`, 1]));
const VALUES = [
  ...[undefined, null, true, [], [{}], {}, { exp: 1 }, claimsNumbering(100), claimsNumbering(101)],
  ...[-1, 0, 1, 1.5, 300, 301, 1e9, 1e9 + 1, -1e9, -1e9 - 1],
  ...["", "1", "true", "😀".repeat(200), "😀".repeat(201)],
  ...["decode", "allow-list", "pinned", "self-signed", "edited", "unsigned", "RS256", "HS256", "Issuer"],
];

/** The path of every field, and of one unknown field in every object. */
function* paths(value, path = []) {
  if (typeof value !== "object") return;
  for (const key of [...Object.keys(value), ...(Array.isArray(value) ? [] : ["unknown"])]) {
    yield [...path, key];
    yield* paths(value[key], [...path, key]);
  }
}

test("schema and reader agree on every value in every field", () => {
  const verdicts = { true: 0, false: 0 };
  for (const path of paths(FULL)) {
    for (const value of VALUES) {
      const scenario = structuredClone(FULL);
      path.slice(0, -1).reduce((holder, key) => holder[key], scenario)[path.at(-1)] = value;
      const allowed = schemaAllows(JSON.parse(JSON.stringify(scenario)));
      // A schema cannot compare edits with claims: taking out an absent claim changes nothing.
      const idleEdit = path.at(-1) === "scope" && value === null;
      assert.equal(readerAllows(scenario), allowed && !idleEdit, `${path.join(".")} = ${JSON.stringify(value)}`);
      verdicts[allowed]++;
    }
  }
  assert.ok(verdicts.true > 200 && verdicts.false > 200, JSON.stringify(verdicts));
});

test("both allow 500 requests and no more", () => {
  for (const [count, allowed] of [[500, true], [501, false]]) {
    const scenario = { ...FULL, requests: Array(count).fill({ label: "A", legitimate: false, made: "unsigned" }) };
    assert.deepEqual([schemaAllows(scenario), readerAllows(scenario)], [allowed, allowed]);
  }
});

test("the built-in cast is a valid scenario, and mints the same tokens in the wasm", () => {
  const text = read("src/lessons/tokens/scenario.json");
  assert.ok(schemaAllows(JSON.parse(text)));
  assert.deepEqual(lab.run("tokens", {}, text), lab.run("tokens"));
});

test("the manual's example runs as described, on tokens that jose verifies", async () => {
  const scenario = JSON.parse(read("docs/scenarios.md").match(/```json\n(.*?)```/s)[1]);
  assert.ok(schemaAllows(scenario));
  assert.equal(lab.run("tokens", {}, scenario).metrics.wronglyAccepted, 1);
  const { rows, jwks, now } = lab.run("tokens", { audience: true }, scenario);
  assert.deepEqual(rows.map((row) => row.reason), [null, "wrong_audience", "expired", "bad_signature"]);
  const rules = { issuer: scenario.issuer, audience: "orders", currentDate: new Date(now * 1000) };
  const { payload } = await jwtVerify(rows[0].token, createLocalJWKSet(jwks), rules);
  assert.deepEqual([payload.sub, payload.exp], ["storefront", now + 300]);
});
