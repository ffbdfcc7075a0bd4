// A reader pastes a PEM or a secret, and takes home the page's code and its jwks.json.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { useLab } from "../e2e/harness.js";
import { forge, makeKey } from "./libraries/forge.js";
import { install, LIBRARIES } from "./libraries/harness.js";

const NAMES = { issuer: "https://id.example", audience: "payments" };
const SECRET = "a shared secret of more than thirty-two bytes, é";
const [rsa, ec, ed, stranger] = [2048, "P-384", "Ed25519", "P-384"].map(makeKey);

const lab = useLab();
const mint = (key, alg) => forge(key, { alg, kid: "the-issuers-own" }, { iss: NAMES.issuer, aud: NAMES.audience, exp: Math.floor(Date.now() / 1000) + 3600 });
const pem = (key, type) => key.export({ type, format: "pem" });

/** What is pasted, tokens that it verifies, and one that it does not. */
const PASTES = {
  "PEM keys": {
    fields: { keys: pem(rsa.publicKey, "spki") + pem(ec.privateKey, "pkcs8") + pem(ed.publicKey, "spki") },
    good: [mint(rsa, "RS256"), mint(rsa, "PS512"), mint(ec, "ES384")],
    forged: mint(stranger, "ES384"),
  },
  "a secret": {
    fields: { secret: SECRET },
    good: [mint({ secret: SECRET }, "HS256"), mint({ secret: SECRET }, "HS384")],
    forged: mint({ secret: `${SECRET}!` }, "HS256"),
  },
};

for (const [name, { fields, good, forged }] of Object.entries(PASTES)) {
  test(name, async (t) => {
    const page = await lab.open(t, "#lesson=workbench");
    for (const [field, value] of Object.entries({ token: good[0], ...fields, ...NAMES })) await page.locator(`[name=${field}]`).fill(value);
    assert.equal(await page.locator(".verdict").first().getAttribute("data-reason"), "");
    const home = page.locator(".take-home");

    for (const [index, library] of LIBRARIES.entries()) {
      await t.test(library, async () => {
        await home.locator("[name^=library]").nth(index).check();
        const [download] = await Promise.all([page.waitForEvent("download"), home.getByRole("button", { name: "Download jwks.json" }).click()]);
        const jwks = JSON.parse(readFileSync(await download.path(), "utf8"));
        const harness = await install(library);
        await harness.build(await home.locator("pre").textContent());
        assert.deepEqual(await harness.decide([...good, forged], { jwks }), [...good.map(() => "accept"), "reject"]);
      });
    }
  });
}
