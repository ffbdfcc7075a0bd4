// dist/embed/: each page fetches only its own parts, and says so when one does not come.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, PAGES, hostPage, ready, serve, useLab, verdicts } from "./harness.js";

const EMBED = join(DIST, "embed");
const STRICT = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'";
const lab = useLab();

const fileOf = (part) => readdirSync(EMBED).find((name) => name.startsWith(`split_${part}-`));
const partsAsked = ({ requests }) => requests.flatMap((path) => path.match(/split_([a-z]+)/)?.[1] ?? []);

/** Opens a host page on a server that has the folder `embed` and nothing else. */
async function visit(t, body, { files, ...options } = {}) {
  const server = await serve({ root: EMBED, files: { "host.html": hostPage(body), ...files }, ...options });
  t.after(server.close);
  const page = await lab.page(t);
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
  });
  await page.goto(`${server.url}host.html`);
  return { page, server };
}

for (const lesson of PAGES) {
  test(`${lesson} fetches only its own part, under a strict policy and a wrong MIME type`, async (t) => {
    const options = { headers: { "content-security-policy": STRICT }, types: { ".wasm": "text/plain" } };
    const { page, server } = await visit(t, `<trust-lab lesson="${lesson}" view="experiment"></trust-lab>`, options);
    await ready(page);
    assert.equal(await page.locator("[data-lesson]").getAttribute("data-lesson"), lesson);
    assert.deepEqual(partsAsked(server), [lesson]);
    assert.deepEqual(server.requests, [...new Set(server.requests)]);
    assert.deepEqual(await page.evaluate(() => window.violations), []);
  });
}

test("elements on one page share every file", async (t) => {
  const { page, server } = await visit(t, [...PAGES, ...PAGES].map((id) => `<trust-lab lesson="${id}"></trust-lab>`).join(""));
  await page.waitForFunction(() => !document.querySelector("trust-lab:not([ready])"));
  assert.deepEqual(server.requests, [...new Set(server.requests)]);
});

test("the token lesson's closing sections come after it is live", async (t) => {
  const { page, server } = await visit(t, "<trust-lab></trust-lab>");
  await ready(page);
  assert.deepEqual(partsAsked(server), ["tokens"]);
  await page.getByRole("heading", { name: "Forge one" }).waitFor();
  assert.deepEqual(partsAsked(server), ["tokens", "closing"]);
});

test("once it is ready, the workbench works with the network off", async (t) => {
  const { page, server } = await visit(t, '<trust-lab lesson="workbench"></trust-lab>');
  await ready(page);
  const asked = server.requests.length;
  await page.context().setOffline(true);
  await page.getByRole("button", { name: "Valid", exact: true }).click();
  await page.getByRole("button", { name: "Public", exact: true }).click();
  assert.deepEqual(await page.locator(".verdict .answer").allInnerTexts(), ["Accepted", "Allowed"]);
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download the test kit" }).click();
  assert.equal((await saved).suggestedFilename(), "trust-lab-kit.json");
  assert.equal(server.requests.length, asked);
});

test("a lesson whose part is missing says so, keeps the fallback, and can be tried again", async (t) => {
  const files = { [fileOf("call")]: null };
  const { page, server } = await visit(t, '<trust-lab lesson="call"><p>Read on.</p></trust-lab>', { files });
  assert.match(await page.getByRole("alert").innerText(), /could not be loaded/);
  assert.ok(await page.getByText("Read on.").isVisible());
  delete server.files[fileOf("call")];
  await page.getByRole("button", { name: "Try again" }).click();
  await ready(page);
  assert.equal((await verdicts(page)).C8, "wrongly accepted");
});

test("missing closing sections leave the lesson working, and can be tried again", async (t) => {
  const { page, server } = await visit(t, "<trust-lab></trust-lab>", { files: { [fileOf("closing")]: null } });
  assert.match(await page.getByRole("alert").innerText(), /could not be loaded/);
  await page.locator("input[name=audience]").check();
  assert.equal((await verdicts(page)).Q3, "rejected");
  delete server.files[fileOf("closing")];
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("heading", { name: "Forge one" }).waitFor();
});

test("every wasm file is named for its build, so that two builds cannot mix", () => {
  const names = readdirSync(EMBED).filter((name) => name !== "trust-lab.js");
  const builds = new Set(names.map((name) => name.match(/^\w+-([0-9a-f]{10})\.wasm$/)[1]));
  assert.equal(builds.size, 1);
});
