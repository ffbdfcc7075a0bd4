// Take it home, on the workbench: the code, the file of keys, and the notes on the reader's token.
import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { SignJWT } from "jose";
import { load } from "../../dist/api.js";
import { useLab } from "./harness.js";

const NAMES = { issuer: "https://id.example", audience: "orders" };
const lab = useLab();
const { publicKey, privateKey } = generateKeyPairSync("ed25519");
const mint = (claims) =>
  new SignJWT({ iss: NAMES.issuer, aud: NAMES.audience, exp: Math.floor(Date.now() / 1000) + 3600, ...claims })
    .setProtectedHeader({ alg: "EdDSA", kid: "k1" })
    .sign(privateKey);

/** The workbench with a token and its private key as PEM, and PyJWT chosen. */
async function open(t) {
  const page = await lab.open(t, "#lesson=workbench");
  const fill = (name, value) => page.locator(`[name=${name}]`).fill(value);
  const values = { token: await mint(), keys: privateKey.export({ type: "pkcs8", format: "pem" }), ...NAMES };
  for (const [name, value] of Object.entries(values)) await fill(name, value);
  const home = page.locator(".take-home");
  await home.getByRole("radio", { name: "PyJWT" }).check();
  return { page, fill, home, notes: () => home.locator(".advice").innerText() };
}

test("an Ed25519 PEM gives code at once, and a jwks.json of its public half", async (t) => {
  const { page, fill, home } = await open(t);
  assert.match(await home.locator("pre").innerText(), /ALGORITHMS = \{"EdDSA": "Ed25519"\}/);
  const save = home.getByRole("button", { name: "Download jwks.json" });
  const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
  assert.equal(download.suggestedFilename(), "jwks.json");
  assert.deepEqual(JSON.parse(await readFile(await download.path(), "utf8")), { keys: [publicKey.export({ format: "jwk" })] });

  await fill("jwks", "https://id.example/jwks");
  assert.equal(await save.count(), 0);
});

test("a note stands beside the code only while the reader's token needs it", async (t) => {
  const { fill, home, notes } = await open(t);
  assert.doesNotMatch(await notes(), /Your token/);
  await fill("token", `Authorization: Bearer ${await mint({ cnf: { jkt: "x" } })}`);
  assert.match(await notes(), /Your token is bound/);
  await fill("token", await mint({ aud: [7, "orders"] }));
  assert.match(await notes(), /in its aud\. The code for PyJWT refuses it/);
  await home.getByLabel("jose", { exact: true }).check();
  assert.doesNotMatch(await notes(), /Your token/);
});

test("a slip in the place or the issuer gives its cause in place of code", async (t) => {
  const { fill, home } = await open(t);
  for (const [name, wrong, cause, right] of [
    ["jwks", "id.example/jwks.json", /looks like a URL/, "http://localhost:8080/certs"],
    ["jwks", "key.pem", /not a PEM/, "jwks.json"],
    ["issuer", `${NAMES.issuer} `, /ends with a space/, NAMES.issuer],
  ]) {
    await fill(name, wrong);
    assert.match(await home.innerText(), cause);
    assert.equal(await home.locator("pre").count(), 0);
    await fill(name, right);
    assert.ok((await home.locator("pre").innerText()).includes(`"${right}"`));
  }
});

test("each SDK shows the files that exportGuard gives", async (t) => {
  const { home } = await open(t);
  const { exportGuard } = await load();
  for (const [sdk, label] of [["python", "Python"], ["js", "JavaScript"], ["go", "Go"]]) {
    await home.getByLabel(label, { exact: true }).check();
    const { files } = exportGuard({ sdk, ...NAMES, algorithms: ["EdDSA"], jwks: "jwks.json" });
    assert.equal(await home.locator("input:checked").count(), 1);
    assert.equal(await home.locator("pre").count(), files.length);
    assert.equal(await home.locator("pre").first().textContent(), files[0].code);
    const captions = await home.locator(".bar .caption").allTextContents();
    assert.deepEqual(captions.map((caption) => caption.split(",")[0]), files.map(({ name }) => name));
  }
});

test("exportPolicy takes checkToken's rules, and throws on a hole", async () => {
  const { exportPolicy } = await load();
  const settings = { library: "jose", ...NAMES, jwks: "jwks.json" };
  const { code } = exportPolicy({ ...settings, issuer: ["a", "b"], audienceClaim: "client_id", kind: "id", scopes: ["read", "pay"] });
  assert.match(code, /ISSUERS = \["a", "b"\].*SCOPES = \["read", "pay"\].*claims\.client_id.*not an ID token/s);
  assert.throws(() => exportPolicy({ ...settings, audience: false }), /No audience/);
  assert.throws(() => exportPolicy({ ...settings, audience: ["orders", " billing"] }), /" billing" starts or ends with a space/);
  assert.throws(() => exportPolicy({ ...settings, jwks: "http://id.example/jwks" }), /not https/);
});
