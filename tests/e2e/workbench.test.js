// The workbench in the built page, and what it does with a reader's text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SignJWT, calculateJwkThumbprint, exportJWK, generateKeyPair } from "jose";
import { useLab } from "./harness.js";
import { PAIRS, jwkOf, proofFor } from "./issuer.js";
import { exposeWasmMemory } from "./probes.js";

const lab = useLab();
const reason = (page) => page.locator(".verdict").first().getAttribute("data-reason");
const field = (page, name) => page.locator(`[name=${name}]`);
const { publicKey, privateKey } = await generateKeyPair("ES256");
const jwk = JSON.stringify(await exportJWK(publicKey));
const mint = (claims) =>
  new SignJWT({ iss: "https://id.example", aud: "orders", exp: Math.floor(Date.now() / 1000) + 3600, ...claims })
    .setProtectedHeader({ alg: "ES256" })
    .sign(privateKey);

async function fill(page, token) {
  const values = { token, keys: jwk, issuer: "https://id.example", audience: "orders" };
  for (const [name, value] of Object.entries(values)) await field(page, name).fill(value);
}

test("each sample gets its verdict", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  const samples = { Valid: "", Expired: "expired", "For another agent": "wrong_audience", "Self-signed": "key_not_found", Edited: "bad_signature" };
  for (const [name, expected] of Object.entries(samples)) {
    await page.getByRole("button", { name, exact: true }).click();
    assert.equal(await reason(page), expected);
  }
  await page.getByRole("button", { name: "Clear all" }).click();
  await page.getByRole("button", { name: "Link-local" }).click();
  assert.match(await page.locator(".verdict").innerText(), /Not allowed.*169\.254\.0\.0\/16/s);
  await page.getByRole("button", { name: "Development host" }).click();
  assert.equal(await reason(page), "");
});

test("a sample's clock does not outlive it to judge the reader's own token", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  await page.getByRole("button", { name: "Valid", exact: true }).click();
  await fill(page, await mint({ exp: Math.floor(Date.now() / 1000) - 100 }));
  assert.equal(await field(page, "clock").inputValue(), "");
  assert.equal(await reason(page), "expired");

  await page.getByRole("button", { name: "Valid", exact: true }).click();
  await field(page, "token").fill(`${await field(page, "token").inputValue()}\n${await mint()}`);
  assert.equal(await field(page, "clock").inputValue(), "");
});

test("Clear all leaves nothing of what was pasted", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  await fill(page, await mint({ aud: "private-name" }));
  const tooLong = { name: "t.txt", mimeType: "text/plain", buffer: Buffer.alloc(70_000, "a") };
  await page.getByLabel("Open a token file").setInputFiles(tooLong);
  assert.match(await page.getByRole("alert").innerText(), /limit of 64 KiB/);
  await page.getByRole("button", { name: "Clear all" }).click();
  assert.doesNotMatch(await page.locator(".sheet").textContent(), /private-name|limit of 64/);
});

test("a token is not accepted until issuer and audience are given or waived", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  await field(page, "token").fill(`authorization: bearer ${await mint()}`);
  await page.getByLabel("Open key files").setInputFiles({ name: "k.json", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${jwk}\r\n`) });
  await page.getByText("Signature valid").waitFor();
  assert.equal(await reason(page), "issuer_not_set");
  await page.getByLabel("Accept any issuer").check();
  assert.equal(await reason(page), "audience_not_set");
  await field(page, "audience").fill("orders");
  assert.equal(await reason(page), "");
  await page.getByText("Scopes, kind, algorithms and time").click();
  await field(page, "clock").fill("2999-01-01 00:00");
  assert.equal(await reason(page), "expired");
  await field(page, "clock").fill("yesterday");
  assert.match(await page.getByRole("alert").innerText(), /Unix seconds/);
  assert.equal(await page.locator(".verdict").count(), 0);
});

test("a dropped file fills its field, and the reader chooses among its tokens", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  await fill(page, "");
  const response = JSON.stringify({ access_token: await mint(), id_token: await mint({ aud: "web" }) });
  const dataTransfer = await page.evaluateHandle(
    `(() => { const data = new DataTransfer(); data.items.add(new File([${JSON.stringify(response)}], "r.json")); return data; })()`,
  );
  await field(page, "token").dispatchEvent("drop", { dataTransfer });
  assert.equal(await reason(page), "several_tokens");
  await page.getByLabel("id_token").check();
  assert.equal(await reason(page), "wrong_audience");
  await page.getByLabel("access_token").check();
  assert.equal(await reason(page), "");
});

const openFolds = (page) => page.locator(".fold[open] > summary").allInnerTexts();

test("the form opens with four fields, and unfolds the others when they matter", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  const shown = page.locator(".inputs").first().locator(".entry :is(input, textarea):visible");
  assert.deepEqual(await shown.evaluateAll((all) => all.map(({ name }) => name)), ["token", "keys", "issuer", "audience"]);
  await fill(page, await mint());
  assert.deepEqual([await reason(page), await openFolds(page)], ["", []]);

  await field(page, "token").fill(await mint({ typ: "ID" }));
  assert.deepEqual([await reason(page), await openFolds(page)], ["wrong_kind", ["Scopes, kind, algorithms and time"]]);
  await page.getByLabel("ID", { exact: true }).check();
  assert.equal(await reason(page), "");
  await field(page, "scopes").pressSequentially("orders:read");
  assert.equal(await reason(page), "insufficient_scope");
  await field(page, "token").fill(await mint({ scp: ["orders:read"] }));
  assert.equal(await reason(page), "");
});

test("a bound token asks for its proof, and a pasted request brings one", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  const token = await mint({ cnf: { jkt: await calculateJwkThumbprint(jwkOf(PAIRS.ES256.publicKey)) } });
  const proof = await proofFor(token, "ES256", { iat: Math.floor(Date.now() / 1000) });
  await fill(page, token);
  assert.deepEqual([await reason(page), await openFolds(page)], ["proof_required", ["Proof of possession"]]);
  await field(page, "proof").fill(proof);
  assert.match(await page.locator(".verdict").innerText(), /Not accepted yet.*method and URL/s);
  await field(page, "method").fill("post");
  await field(page, "request-url").fill("https://agent.example/a2a");
  assert.equal(await reason(page), "");

  await page.getByRole("button", { name: "Clear all" }).click();
  await fill(page, `POST /a2a HTTP/1.1\nHost: agent.example\nAuthorization: DPoP ${token}\nDPoP: ${proof}`);
  assert.equal(await reason(page), "");
  assert.match(await page.locator(".answers").innerText(), /Authorization header on line 3.*cannot see a replay/s);
});

test("a secret's field unfolds for its token, and its encoding can be set", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  const secret = Buffer.alloc(32, 0xfb);
  const claims = { iss: "https://id.example", aud: "orders", exp: 4e9 };
  await fill(page, await new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(secret));
  await field(page, "secret").fill(secret.toString("base64"));
  assert.match(await page.locator(".verdict").innerText(), /Refused.*matches when it is read as base64/s);
  await page.getByLabel("Base64").check();
  assert.equal(await reason(page), "");
});

test("a second issuer and audience can be added", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  await fill(page, await mint({ iss: "https://old.example", aud: "api://orders" }));
  for (const [index, name, value, before] of [[0, "issuer", "https://old.example", "wrong_issuer"], [1, "audience", "api://orders", "wrong_audience"]]) {
    assert.equal(await reason(page), before);
    await page.getByRole("button", { name: "Add one" }).nth(index).click();
    await page.getByLabel(`Another ${name}`).pressSequentially(value);
  }
  assert.equal(await reason(page), "");
});

test("a huge paste is refused before the wasm makes room for it, and stays in its field", async (t) => {
  const page = await lab.page(t);
  await page.addInitScript(exposeWasmMemory);
  await page.goto(`${lab.server.url}#lesson=workbench`);
  await page.getByRole("button", { name: "Valid", exact: true }).click();
  const size = 30 * 2 ** 20;
  await field(page, "keys").evaluate((keys, size) => {
    keys.hidden = true; // Laying it out would take the browser minutes.
    keys.value = "A".repeat(size);
    keys.dispatchEvent(new InputEvent("input", { bubbles: true }));
  }, size);
  assert.equal(await reason(page), "unreadable_keys");
  assert.equal(await field(page, "keys").evaluate((keys) => keys.value.length), size);
  assert.ok((await page.evaluate("wasmMemory.buffer.byteLength")) < 16 * 2 ** 20);
});

for (const embedded of [false, true]) {
  test(`${embedded ? "embedded" : "in the app"}, pasted text stays text and goes nowhere`, async (t) => {
    const page = await (embedded ? lab.embed(t, '<trust-lab lesson="workbench"></trust-lab>') : lab.open(t, "#lesson=workbench"));
    const [url, leaks] = [page.url(), []];
    page.on("request", (request) => leaks.push(request.url()));
    page.on("console", (message) => leaks.push(message.text()));
    await page.exposeFunction("leak", (type) => leaks.push(type));
    await page.evaluate(`for (const type of ["trustlab:change", "input", "change", "paste"]) addEventListener(type, () => leak(type))`);
    const markup = '<img src="x.png"><b>bold</b>';
    await fill(page, await mint({ sub: markup }));
    assert.equal(await reason(page), "");
    assert.ok((await page.locator(".answers").innerText()).includes(JSON.stringify(markup)));
    assert.equal(await page.locator(".answers :is(img, b)").count(), 0);
    assert.equal(await page.locator(".entry :is(input, textarea):not([spellcheck=false][autocomplete=off])").count(), 0);
    assert.equal(await page.getByText("standalone.html").count(), Number(embedded));
    const stored = await page.evaluate("indexedDB.databases().then((all) => all.length + localStorage.length + sessionStorage.length + document.cookie.length)");
    assert.deepEqual([leaks, stored, page.url()], [[], 0, url]);
  });
}
