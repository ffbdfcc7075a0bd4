// Getting the wasm into a host page, and saying why when that fails.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DIST, PAGES, hostPage, ready, serve, useLab, verdicts } from "./harness.js";

const STRICT = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; style-src 'self'";
const WITH_FALLBACK = hostPage("<trust-lab><p>Read the table instead.</p></trust-lab>");
const lab = useLab();

/** Opens `host.html` on a server of its own. */
async function visit(t, page, { host = WITH_FALLBACK, files, ...options }) {
  const server = await serve({ files: { "host.html": host, ...files }, ...options });
  t.after(server.close);
  await page.goto(`${server.url}host.html`);
  return server;
}

test("the wasm is fetched only when an element nears the viewport", async (t) => {
  const page = await lab.page(t);
  const server = await visit(t, page, { host: hostPage('<div style="height: 5000px"></div><trust-lab></trust-lab>') });
  await page.waitForTimeout(300);
  assert.ok(!server.requests.some((path) => path.endsWith(".wasm")));
  await page.evaluate(() => scrollTo(0, 3800));
  await ready(page);
});

test("each element reserves about the height that it comes to need", async (t) => {
  const tags = PAGES.flatMap((lesson) =>
    ["article", "experiment"].map((view) => `<trust-lab lesson="${lesson}" view="${view}"></trust-lab>`),
  );
  for (const width of [360, 720, 1100]) {
    const page = await lab.page(t, { viewport: { width, height: 800 } });
    await visit(t, page, { host: hostPage(`<div style="height: 5000px"></div>${tags.join("")}`) });
    const heights = () => page.locator("trust-lab").evaluateAll((all) => all.map((one) => one.offsetHeight));
    const reserved = await heights();
    await page.evaluate(() => scrollTo(0, 5000));
    await ready(page, "trust-lab:last-of-type");
    const needed = await heights();
    const close = needed.every((height, index) => Math.abs(reserved[index] / height - 1) < 0.3);
    assert.ok(close, `At ${width} px, style/shell.css reserves ${reserved} for ${needed}`);
  }
});

test("every lesson works under a strict policy, with the wasm under a wrong MIME type", async (t) => {
  const page = await lab.page(t);
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
  });
  await visit(t, page, {
    host: hostPage(PAGES.map((lesson) => `<trust-lab lesson="${lesson}"></trust-lab>`).join("")),
    headers: { "content-security-policy": STRICT },
    types: { ".wasm": "text/plain" },
  });
  await ready(page, "trust-lab:last-of-type");
  const tokens = page.locator("trust-lab").first();
  await tokens.locator("input[name=audience]").first().check();
  await tokens.getByRole("button", { name: "Next event" }).click();
  await page.locator("details").evaluateAll((rows) => rows.forEach((row) => (row.open = true)));
  assert.equal((await verdicts(tokens)).Q3, "rejected");
  await page.waitForTimeout(100);
  assert.deepEqual(await page.evaluate(() => window.violations), []);
});

const FAILURES = [
  ["is missing", { files: { "trust_lab_bg.wasm": null } }, /trust_lab_bg\.wasm answered with HTTP 404/],
  ["is some other file", { files: { "trust_lab_bg.wasm": "<html>" } }, /something other than the wasm/],
  ["may not be compiled", { headers: { "content-security-policy": "script-src 'self'" } }, /'wasm-unsafe-eval'/],
  ["may not be fetched", { headers: { "content-security-policy": "connect-src 'none'" } }, /connect-src/],
];
for (const [fault, options, message] of FAILURES) {
  test(`when the wasm ${fault}, the element says so and keeps its fallback`, async (t) => {
    const page = await lab.page(t);
    await visit(t, page, options);
    assert.match(await page.getByRole("alert").innerText(), message);
    assert.ok(await page.getByText("Read the table instead.").isVisible());
    assert.equal(await page.locator("trust-lab[ready]").count(), 0);
  });
}

test("after a failure the next mount tries again, and puts the fallback away", async (t) => {
  const page = await lab.page(t);
  const server = await visit(t, page, { files: { "trust_lab_bg.wasm": null } });
  await page.getByRole("alert").waitFor();
  delete server.files["trust_lab_bg.wasm"];
  await page.locator("trust-lab").evaluate((element) => document.body.append(element));
  await ready(page);
  assert.equal(await page.getByText("Read the table instead.").isVisible(), false);
});

test("standalone.html works from disk, offline, and asks for nothing", async (t) => {
  const page = await lab.page(t, { offline: true });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const url = pathToFileURL(join(DIST, "standalone.html")).href;
  await page.goto(url);
  await ready(page);
  await page.locator("input[name=audience]").first().check();
  assert.equal((await verdicts(page)).Q3, "rejected");
  assert.match(page.url(), /audience=true/);
  assert.deepEqual(requests, [url]);
});

test("index.html opened from disk points to standalone.html", async (t) => {
  const page = await lab.page(t);
  await page.goto(pathToFileURL(join(DIST, "index.html")).href);
  assert.match(await page.locator(".shell-error").innerText(), /open standalone\.html/);
});
