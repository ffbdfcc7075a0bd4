// How an author's scenario reaches the element.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hostPage, ready, serve, useLab, verdicts } from "./harness.js";
import { scenarioOf } from "./probes.js";

const TWO = JSON.stringify(scenarioOf(2));
const TWO_VERDICTS = { Q1: "accepted", Q2: "wrongly accepted" };
const lab = useLab();

test("a file is read with or without a byte-order mark, up to exactly 1 MiB", async (t) => {
  for (const text of [TWO, `\uFEFF${TWO}\r\n`, TWO.padEnd(1024 * 1024)]) {
    lab.server.files["own.json"] = text;
    const page = await lab.embed(t, '<trust-lab scenario="own.json"></trust-lab>');
    assert.deepEqual(await verdicts(page), TWO_VERDICTS);
  }
});

test("the property works before the script has run", async (t) => {
  const page = await lab.embed(t, `<trust-lab id="early"></trust-lab><script>early.scenario = ${TWO}</script>`);
  assert.deepEqual(await verdicts(page), TWO_VERDICTS);
});

test("the property takes an object, JSON text or an address, and null gives it up", async (t) => {
  lab.server.files["four.json"] = JSON.stringify(scenarioOf(4));
  const page = await lab.embed(t, "<trust-lab></trust-lab>");
  for (const [value, rows] of [[scenarioOf(3), 3], [null, 8], [TWO, 2], ["four.json", 4]]) {
    await page.locator("trust-lab").evaluate((element, value) => (element.scenario = value), value);
    await ready(page);
    assert.equal(await page.locator("details[data-row]").count(), rows);
  }
});

test("a slow file does not replace the scenario that was set after it", async (t) => {
  const page = await lab.embed(t, "<trust-lab></trust-lab>");
  await page.route("**/slow.json", () => {});
  const [asked, dropped] = [page.waitForRequest("**/slow.json"), page.waitForEvent("requestfailed")];
  await page.locator("trust-lab").evaluate((element) => element.setAttribute("scenario", "slow.json"));
  await asked;
  await page.locator("trust-lab").evaluate((element, text) => (element.scenario = text), TWO);
  await Promise.all([dropped, ready(page)]);
  assert.deepEqual(await verdicts(page), TWO_VERDICTS);
});

test("a file that cannot be used is reported in place, with no verdicts", async (t) => {
  const elsewhere = await serve({ files: { "own.json": TWO }, headers: { "access-control-allow-origin": "*" } });
  t.after(elsewhere.close);
  Object.assign(lab.server.files, {
    "large.json": TWO.padEnd(1024 * 1024 + 1),
    "wide.json": Buffer.from(`\uFEFF${TWO}`, "utf16le"),
    "mistaken.json": TWO.replace('"legitimate":false', '"legitimate":"no"'),
  });
  const cases = {
    "absent.json": /absent\.json answered with HTTP 404/,
    "large.json": /larger than the limit of 1 MiB/,
    "wide.json": /save it as UTF-8/,
    "mistaken.json": /requests\[1\]\.legitimate/,
    [`${elsewhere.url}own.json`]: /must be a file on this site/,
  };
  const page = await lab.page(t);
  for (const [address, message] of Object.entries(cases)) {
    lab.server.files["faulty.html"] = hostPage(`<trust-lab scenario="${address}"></trust-lab>`);
    await page.goto(`${lab.server.url}faulty.html`);
    await page.getByText(message).waitFor();
    assert.deepEqual(await verdicts(page), {});
  }
  assert.deepEqual(elsewhere.requests, []);
});
