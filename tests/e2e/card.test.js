// The Card checker through the API, the command and the page.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { base64url, createLocalJWKSet, flattenedVerify } from "jose";
import { load } from "../../dist/api.js";
import { piped, trustLab } from "./command.js";
import { temporaryFolder } from "./folders.js";
import { useLab } from "./harness.js";

const lab = useLab();
const api = await load();
const { rows, jwks } = api.run("card");
const cards = Object.fromEntries(rows.map(({ id, card }) => [id, card]));
const unsigned = { ...cards.K1, signatures: undefined };
const LOCAL = { ...unsigned, supportedInterfaces: undefined, securitySchemes: undefined, securityRequirements: undefined, url: "http://localhost:8000", protocolVersion: "0.3.0" };

test("the checker sees all that the lesson says can be seen in a Card", () => {
  const seen = rows.map(({ card }) => api.checkCard({ card, keys: jwks })).map(({ valid, signature, unsigned }) => [valid, signature, ...unsigned].join(" "));
  const [good, bad] = ["true valid", "false invalid"];
  assert.deepEqual(seen, [good, good, good, bad, "false absent", bad, "false partial url", "false partial supported_interfaces", "false valid", good]);
});

test("jose verifies the lesson's plain Card", async () => {
  const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value);
  const payload = base64url.encode(JSON.stringify(unsigned, sorted));
  const { protectedHeader } = await flattenedVerify({ ...cards.K1.signatures[0], payload }, createLocalJWKSet(jwks));
  assert.equal(protectedHeader.typ, "JOSE");
});

test("text and objects get the same answer, a bad Card is a result, and a misuse throws", () => {
  assert.deepEqual(api.checkCard({ card: JSON.stringify(cards.K7), keys: JSON.stringify(jwks) }), api.checkCard({ card: cards.K7, keys: jwks }));
  const deep = Array.from({ length: 5000 }).reduce((inner) => ({ inner }), {});
  for (const card of [{ ...unsigned, deep }, " ".repeat(2 ** 24), "not a Card"]) {
    const { valid, version, repaired } = api.checkCard({ card });
    assert.deepEqual([valid, version, repaired], [false, null, null]);
  }
  assert.throws(() => api.checkCard({ card: unsigned, origin: "agent.example" }), /origin must be a URL/);
  assert.throws(() => api.checkCard({ card: unsigned, key: jwks }), /"key" is not a known key/);
});

test("the command exits with 0, 1 or 2, and prints each finding under its line", async (t) => {
  const files = { "keys.json": jwks, "good.json": cards.K1, "added.json": cards.K7, "stripped.json": cards.K5 };
  const cwd = temporaryFolder(t, { empty: "", ...Object.fromEntries(Object.entries(files).map(([name, data]) => [name, JSON.stringify(data)])) });
  const KEYS = ["--keys", "keys.json"];
  for (const [args, expected, words] of [
    [["good.json", ...KEYS], 0, /^Valid\./],
    [["added.json", ...KEYS], 1, /^"url": "https:.*\n( .*\n)* {2}ERROR unsigned_member at url/m],
    [["stripped.json", ...KEYS], 1, /signature_absent/],
    [["good.json"], 2, /^Not verified yet/],
    [["stripped.json", "--keys", "empty"], 2, /is empty/],
    [["missing.json"], 2, /cannot be read/],
    [[], 2, /one file or URL/],
  ]) {
    const { status, output } = await trustLab(cwd, "card", ...args);
    assert.equal(status, expected, output);
    assert.match(output, words);
  }
  const { output } = await trustLab(cwd, "card", "added.json", ...KEYS, "--json");
  assert.deepEqual(JSON.parse(output), api.checkCard({ card: cards.K7, keys: jwks }));
  const repair = await piped(JSON.stringify({ ...LOCAL, name: "\u009b2J" }), cwd, "card", "-", "--repair");
  const [card, notes] = repair.output.split(/^(?=Changed:)/m);
  assert.deepEqual([JSON.parse(card).name, JSON.parse(card).supportedInterfaces[0].protocolVersion], ["\u009b2J", "0.3"]);
  assert.ok(!card.includes("\u009b") && notes.includes("moved to supportedInterfaces"));
});

test("the command finds an agent's Card, reads it as strictly as a client, and follows no redirect", async (t) => {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    if (url === "/.well-known/agent-card.json") response.end(JSON.stringify(unsigned));
    else if (url === "/trailing.json") response.end(`${JSON.stringify(unsigned)}<html>`);
    else response.writeHead(url === "/moved.json" ? 302 : 404, { location: "/elsewhere.json" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const found = await trustLab(".", "card", `${origin}/a2a`);
  assert.deepEqual([found.status, /WARNING other_origin/.test(found.output)], [0, true]);
  const trailing = await trustLab(".", "card", `${origin}/trailing.json`);
  assert.deepEqual([trailing.status, /not_json/.test(trailing.output)], [1, true]);
  const moved = await trustLab(".", "card", `${origin}/moved.json`);
  assert.deepEqual([moved.status, /redirect was not followed/.test(moved.output), asked.at(-1)], [2, true, "/moved.json"]);
});

test("a Card pasted as a token is noticed, and moves to its own checker", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  const text = JSON.stringify({ ...cards.K7, description: "<img src=x>" });
  await page.locator("[name=token]").fill(text);
  assert.match(await page.locator(".verdict").innerText(), /This is an Agent Card/);
  await page.getByRole("button", { name: "Check it as a Card" }).click();
  await page.locator("[name=card]:focus").waitFor();
  assert.deepEqual([await page.locator("[name=card]").inputValue(), await page.locator("[name=token]").inputValue()], [text, ""]);
  assert.match(await page.locator(".marked.is-error").innerText(), /"url": "https:\/\/pay\.mallory/);
  assert.equal(await page.locator(".listing img").count(), 0);
  assert.doesNotMatch(page.url(), /mallory/);
});

test("a sample's keys stay while it is edited, go with it, and cost the reader nothing", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  const [card, keys, verdict] = ["[name=card]", "[name=card-keys]", ".card-check .verdict"].map((selector) => page.locator(selector));
  await card.fill("my draft");
  await page.getByRole("button", { name: "Signed", exact: true }).click();
  assert.match(await verdict.innerText(), /^Valid/);
  await card.fill((await card.inputValue()).replace("1.4.0", "1.4.1"));
  assert.equal(await verdict.getAttribute("data-reason"), "signature_invalid");
  await page.getByRole("button", { name: "Undo: bring back my text" }).click();
  assert.deepEqual([await card.inputValue(), await keys.inputValue()], ["my draft", ""]);
  await page.getByRole("button", { name: "Signed", exact: true }).click();
  await card.fill(JSON.stringify({ ...LOCAL, name: "mine" }));
  assert.deepEqual([await keys.inputValue(), await verdict.getAttribute("data-reason")], ["", ""]);
  await page.getByText("The repaired Card", { exact: true }).click();
  assert.equal(JSON.parse(await page.locator(".repaired pre").innerText()).supportedInterfaces[0].url, LOCAL.url);
});

test("the lesson ends in the checker, and a row's Card opens in the workbench", async (t) => {
  const page = await lab.open(t, "#lesson=card");
  await page.locator("[name=card]").fill(JSON.stringify(cards.K9));
  assert.equal(await page.locator(".verdict").getAttribute("data-reason"), "plain_http");
  await page.locator("[data-row=K8] summary").click();
  await page.getByRole("link", { name: "Open this Card in the workbench" }).click();
  await page.locator("[data-lesson=workbench] [name=card]:focus").waitFor();
  assert.match(await page.locator(".verdict").innerText(), /does not cover supported_interfaces/);
});
