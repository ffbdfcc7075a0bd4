// The exported code against a JWKS URL on loopback that fails, stalls and rotates its keys.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { load } from "../../dist/api.js";
import { UNTIDY_KEYS } from "./libraries/cases.js";
import { forge, makeKey } from "./libraries/forge.js";
import { install, LIBRARIES } from "./libraries/harness.js";

const NAMES = { issuer: "https://id.example", audience: "payments" };
const COOLDOWN_MS = 30_000;
const [first, second] = [makeKey("P-256"), makeKey("P-256")];

const lab = await load();
const mint = (key, kid) => forge(key, { alg: "ES256", kid }, { iss: NAMES.issuer, aud: NAMES.audience, exp: Math.floor(Date.now() / 1000) + 600 });
const json = (document, status = 200) => (response) => response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(document));
const JWKS = { keys: [...UNTIDY_KEYS, { ...first.jwk, kid: "first" }] };

const FAULTS = {
  "a 404": json(JWKS, 404),
  "a page of HTML": (response) => response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html><title>Sign in</title>"),
  "JSON that is no JWKS": json({ issuer: NAMES.issuer }),
  "a dropped connection": (response) => response.destroy(),
  "no answer": () => {},
};

/** Answers /jwks as its `answer` says, and counts those requests. */
async function startIssuer(t) {
  const issuer = { fetches: 0 };
  const server = createServer((request, response) => {
    if (request.url !== "/jwks") return json(JWKS)(response);
    issuer.fetches += 1;
    issuer.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(issuer, { url: `http://127.0.0.1:${server.address().port}/jwks` });
}

async function exercise(t, library, harness, issuer) {
  const outcomeWith = async (answer) => {
    issuer.answer = answer;
    return (await harness.outcomes([mint(first, "first")]))[0];
  };

  for (const [fault, answer] of Object.entries(FAULTS)) {
    await t.test(`${fault} makes the keys unavailable`, { timeout: 30_000 }, async () => {
      assert.equal(await outcomeWith(answer), "unavailable");
    });
  }

  await t.test("an answer after 1.5 s, with keys that are unusable, serves", async () => {
    assert.equal(await outcomeWith((response) => setTimeout(json(JWKS), 1500, response)), "accept");
  });

  await t.test("only Java follows a redirect", async () => {
    const outcome = await outcomeWith((response) => response.writeHead(302, { location: "/moved" }).end());
    assert.equal(outcome, ["nimbus", "spring"].includes(library) ? "accept" : "unavailable");
  });

  await t.test("unknown kids cause no fetches, and do not delay a rotation", async (t) => {
    Object.assign(issuer, { answer: json(JWKS), fetches: 0 });
    const running = harness.start();
    t.after(running.stop);
    const unknown = Array.from({ length: 25 }, (_, index) => mint(second, `unknown-${index}`));
    assert.deepEqual(await running.ask([mint(first, "first"), ...unknown]), ["accept", ...unknown.map(() => "reject")]);
    assert.equal(issuer.fetches, 1);
    // Its caller loads the keys again.
    if (library === "jsonwebtoken") return;

    issuer.answer = json({ keys: [{ ...second.jwk, kid: "second" }] });
    await sleep(COOLDOWN_MS + 500);
    assert.deepEqual(await running.ask([mint(second, "second"), mint(first, "first")]), ["accept", "reject"]);
    assert.equal(issuer.fetches, 2);
  });
}

// The libraries are built in turn, and then wait out their timeouts side by side.
test("keys from a URL", { concurrency: true }, async (t) => {
  const built = [];
  for (const library of LIBRARIES) {
    const [harness, issuer] = [await install(library), await startIssuer(t)];
    await harness.build(lab.exportPolicy({ library, ...NAMES, jwks: issuer.url }).code);
    built.push([library, harness, issuer]);
  }
  await Promise.all(built.map((parts) => t.test(parts[0], (t) => exercise(t, ...parts))));
});
