// The lesson `delegation`, as jose and a reader see it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { EmbeddedJWK, calculateJwkThumbprint, createLocalJWKSet, jwtVerify } from "jose";
import { load } from "../../dist/api.js";
import { useLab, verdicts } from "./harness.js";

const lab = useLab();
const run = (await load()).run("delegation");

test("jose verifies every token and proof, and finds each flaw where the lesson puts it", async () => {
  const currentDate = new Date(run.now * 1000);
  const flaws = {};
  for (const { id, token, proof } of run.rows) {
    const { payload } = await jwtVerify(token, createLocalJWKSet(run.jwks), { issuer: "https://id.agents.example", currentDate });
    const sent = proof && (await jwtVerify(proof, EmbeddedJWK, { typ: "dpop+jwt", maxTokenAge: 60, currentDate }));
    if (sent) assert.equal(sent.payload.ath, createHash("sha256").update(token).digest("base64url"));
    const found = {
      audience: payload.aud !== "payments",
      scope: !payload.scope?.split(" ").includes("payments:write"),
      actor: payload.act && payload.act.sub !== "travel-agent",
      unbound: !payload.cnf,
      key: payload.cnf && payload.cnf.jkt !== (sent && (await calculateJwkThumbprint(sent.protectedHeader.jwk))),
      request: sent && (sent.payload.htm !== run.method || sent.payload.htu !== run.url),
    };
    flaws[id] = Object.keys(found).filter((name) => found[name]).join(" ");
  }
  const expected = { D3: "unbound", D4: "audience unbound", D5: "scope unbound", D6: "scope", D7: "actor", D8: "key", D9: "key", D10: "request" };
  assert.deepEqual(flaws, { D1: "", D2: "", ...expected, D11: "" });
  assert.deepEqual([run.rows[10].token, run.rows[10].proof], [run.rows[0].token, run.rows[0].proof]);
});

test("ignoring proofs leaves two controls without effect", async (t) => {
  const page = await lab.open(t, "#lesson=delegation&replay=true");
  assert.equal((await verdicts(page)).D11, "rejected");
  await page.getByRole("radio", { name: "Never" }).check();
  assert.equal((await verdicts(page)).D11, "wrongly accepted");
  assert.deepEqual(await page.locator(".control.idle input").evaluateAll((all) => all.map(({ name }) => name)), ["request", "replay"]);
});

test("a row opens into its chain, and its whole request goes to the workbench", async (t) => {
  const page = await lab.open(t, "#lesson=delegation");
  const row = page.locator("[data-row=D9]");
  await row.locator("summary").click();
  assert.match(await row.locator(".blocks").innerText(), /Token 2 of 2, exchanged by travel-agent.*It was "travel-agent".*cnf\.jkt.*another key/s);
  await row.getByRole("link", { name: "Open this token in the workbench" }).click();
  assert.equal(await page.locator(".verdict").getAttribute("data-reason"), "bad_proof");
});
