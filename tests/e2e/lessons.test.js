// The lessons in the built page, with real clicks and keys.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { LESSONS, PAGES, ready, useLab, verdicts } from "./harness.js";

const lab = useLab();
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const time = (page) => page.getByRole("slider", { name: "Inspection time" });
const mistakes = async (page) =>
  Object.entries(await verdicts(page))
    .filter(([, verdict]) => verdict.startsWith("wrongly"))
    .map(([id]) => id)
    .join(" ");

test("each control changes who gets in, and only the app's own parts are requested once ready", async (t) => {
  const page = await lab.open(t);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  assert.equal(await mistakes(page), "Q2 Q3");
  await page.getByLabel("Require audience = payments").check();
  await page.getByRole("slider", { name: "Clock leeway" }).fill("30");
  assert.equal(await mistakes(page), "");
  assert.match(await page.locator(".metrics").innerText(), /3 accepted\s+5 rejected.*boundary holds/s);
  assert.equal(await page.locator(".goal.met").count(), 2);
  await page.getByLabel("Whatever the token header says").check();
  await page.getByLabel("Fetched from the token's jku URL").check();
  assert.equal(await mistakes(page), "Q4 Q7");
  await page.getByLabel("Decode claims only").check();
  assert.equal(await mistakes(page), "Q4 Q5 Q7");
  assert.equal(await page.getByText("has no effect").count(), 2);
  await press(page, "Reset");
  assert.equal(await mistakes(page), "Q2 Q3");
  for (const name of ["Publication", "Call", "Workbench"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await page.locator("nav [aria-current]", { hasText: name }).waitFor();
  }
  assert.deepEqual(requests.filter((url) => !/^embed\/[\w-]+\.wasm$/.test(url.replace(lab.server.url, ""))), []);
});

test("the lesson can be solved by keyboard alone, and its link restores it", async (t) => {
  const page = await lab.open(t);
  // A tab for each page, three groups of radio buttons, then the checkbox.
  for (let stop = 0; stop < PAGES.length + 4; stop++) await page.keyboard.press("Tab");
  for (const key of ["Space", "Tab", "Home"]) await page.keyboard.press(key);
  assert.equal(await mistakes(page), "Q6");
  for (let second = 0; second < 20; second++) await page.keyboard.press("ArrowRight");
  assert.equal(await mistakes(page), "");
  await page.waitForURL(/audience=true&leeway=20$/);
  await page.reload();
  await ready(page);
  assert.equal(await mistakes(page), "");
});

test("a bad value in the link is named, and the opening value used", async (t) => {
  const page = await lab.open(t, "#lesson=tokens&leeway=900&audience=true");
  assert.match(await page.getByRole("alert").innerText(), /leeway cannot be 900.*0 to 300/);
  assert.equal(await mistakes(page), "Q2");
});

test("the replay steps, plays and rewinds, while the metrics show the whole run", async (t) => {
  const page = await lab.open(t);
  const shown = async () => [await time(page).inputValue(), await page.locator(".event").count()];
  await press(page, "Next event");
  await press(page, "Next event");
  assert.deepEqual(await shown(), ["24", 4]);
  assert.equal(await page.locator(".lane[data-arrived]").count(), 4);
  await press(page, "Previous event");
  await page.getByLabel("4×").check();
  assert.deepEqual(await shown(), ["12", 2]);
  assert.equal(await mistakes(page), "Q2 Q3");

  await time(page).fill("58");
  await press(page, "Play");
  await page.locator(".event", { hasText: "boundary is broken" }).waitFor();
  assert.deepEqual(await shown(), ["60", 9]);
  await press(page, "Play");
  await page.getByRole("button", { name: "Pause" }).waitFor();
  await page.getByLabel("Require audience = payments").check();
  assert.deepEqual(await shown(), ["0", 0]);
  assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);
  await press(page, "Next event");
  await press(page, "Restart");
  assert.deepEqual(await shown(), ["0", 0]);
});

test("with reduced motion, a request does not travel", async (t) => {
  for (const [reducedMotion, travels] of [["no-preference", true], ["reduce", false]]) {
    const page = await lab.open(t, "", { reducedMotion });
    await time(page).fill("6");
    assert.equal((await page.locator(".trail").first().boundingBox()).width > 0, travels);
  }
});

test("a selected lane leads to its row, whose token can be copied", async (t) => {
  const page = await lab.open(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.locator(".lane", { hasText: "Q5" }).click();
  await press(page, "Open the full evidence");
  const row = page.locator("details[data-row=Q5]");
  await row.getByText('When the issuer signed, it was "payments:read"').waitFor();
  assert.match(await row.locator(".failed").innerText(), /signature does not match/i);
  assert.equal(await page.locator(".copy[aria-label]").count(), 0);
  await row.getByRole("button", { name: "Copy token" }).click();
  await row.getByRole("button", { name: "Copied" }).waitFor();
  assert.match(await page.evaluate("navigator.clipboard.readText()"), /^eyJ[\w-]+\.[\w-]+\.[\w-]{342}$/);
});

test("a click on the map selects that policy", async (t) => {
  const page = await lab.open(t);
  assert.match(await page.getByText("All 4,816 policies").innerText(), / 70 of them/);
  await page.locator(".band .right").click();
  assert.equal(await mistakes(page), "");
  assert.equal(await page.locator(".map > button:first-child .here").count(), 1);
});

for (const lesson of LESSONS) {
  test(`on a phone, each link of the ${lesson} article sets the policy with its result in sight`, async (t) => {
    const page = await lab.open(t, `#lesson=${lesson}`, { viewport: { width: 360, height: 740 } });
    const links = await page.locator(`.prose a[href^="#lesson=${lesson}"]`).all();
    assert.ok(links.length > 4);
    for (const link of links) {
      await link.press("Enter");
      const policy = (await page.locator(".reading .query").textContent()).split(" ");
      const wanted = decodeURIComponent(await link.getAttribute("href")).split("&").slice(1);
      assert.deepEqual(wanted.filter((pair) => !policy.includes(pair)), []);
      const { y, height } = await page.locator(".reading .glance").boundingBox();
      assert.ok(y >= 0 && y + height <= 740);
    }
  });

  test(`at 1280 by 800, the ${lesson} lesson's policy, stage and metrics fit together`, async (t) => {
    const page = await lab.open(t, `#lesson=${lesson}`);
    assert.ok((await page.locator(".theatre").boundingBox()).height <= 800);
  });
}

test("a mistyped allowlist is kept and explained, and the Ledger follows the replay", async (t) => {
  const page = await lab.open(t, "#lesson=publication");
  const hosts = page.locator("[name=allowlist]");
  await hosts.pressSequentially("DEV.agents.example");
  assert.equal(await mistakes(page), "P5 P7 P11");
  await hosts.pressSequentially(",*");
  assert.equal(await hosts.inputValue(), "DEV.agents.example,*");
  assert.match(await page.getByRole("alert").innerText(), /last valid list still applies/);
  await press(page, "Reset");
  await page.getByLabel("Last claim").check();
  assert.deepEqual([await hosts.inputValue(), await page.getByRole("alert").count()], ["", 0]);
  await page.getByText("The registry's facts and Ledger").click();
  const early = await page.locator(".records .blocks").innerText();
  await time(page).fill("60");
  assert.ok((await page.locator(".records .blocks").innerText()).length > early.length);
});

test("a forged token runs in its own lane, and stays out of events and the link", async (t) => {
  const page = await lab.open(t);
  await page.evaluate(`addEventListener("trustlab:change", (event) => (window.seen = event.detail))`);
  await page.getByRole("button", { name: "Send it as it is" }).press("Enter");
  await page.keyboard.press("Enter");
  assert.equal((await verdicts(page)).Q9, undefined);
  const claims = page.locator("textarea[name=claims]");
  await claims.fill((await claims.inputValue()).replace("checkout-agent", "my-own-name"));
  assert.equal((await verdicts(page)).Q9, "rejected");
  await page.getByLabel("Sign with my own key").check();
  await page.getByLabel("Fetched from the token's jku URL").check();
  assert.equal((await verdicts(page)).Q9, "wrongly accepted");
  assert.equal(await page.locator(".theatre .lane").count(), 9);
  assert.equal(await page.evaluate("seen.rows.length"), 8);
  assert.doesNotMatch(page.url(), /my-own-name/);
  await claims.fill("{");
  assert.match(await page.getByRole("alert").innerText(), /not valid JSON/);
  assert.equal(await claims.inputValue(), "{");
});

test("the policy goes home closed, as code and as a kit with fresh keys", async (t) => {
  const page = await lab.open(t);
  const home = page.locator(".take-home");
  assert.match(await home.locator(".notice").innerText(), /audience.*120/s);
  await home.getByLabel("Your agent's audience").fill('or"ders');
  await home.getByRole("radio", { name: "Nimbus" }).check();
  assert.match(await home.locator("pre").innerText(), /nimbusds.*"or\\"ders"/s);
  await home.getByRole("radio", { name: "PyJWT" }).check();
  assert.match(await home.locator("pre").innerText(), /import jwt/);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the test kit")]);
  const kit = JSON.parse(await readFile(await download.path(), "utf8"));
  assert.deepEqual([kit.audience, kit.leeway, kit.algorithms], ['or"ders', 30, ["RS256", "ES256"]]);
  assert.ok(kit.jwks.keys.every((key) => !key.d && !key.kid.startsWith("issuer-")));
  assert.equal(await page.locator(".scroller tbody tr").count(), 6);
});
