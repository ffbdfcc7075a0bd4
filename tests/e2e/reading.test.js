// What guides a reader through the articles, with real clicks and keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGES, useLab } from "./harness.js";

const lab = useLab();

/** Presses every entry, and checks that its heading comes into sight and takes the focus. */
async function followEveryEntry(page) {
  const url = page.url();
  const headings = page.locator(".prose h2, .part > h2");
  const entries = page.getByRole("group", { name: "Contents" }).getByRole("button");
  await page.locator(".deferred").waitFor({ state: "detached" });
  assert.deepEqual(await entries.allTextContents(), await headings.allTextContents());
  for (const [index, entry] of (await entries.all()).entries()) {
    await (index % 2 ? entry.click() : entry.press("Enter"));
    const { y, height } = await headings.nth(index).boundingBox();
    assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${await entry.textContent()} is at ${y}`);
    assert.ok(await headings.nth(index).evaluate((heading) => heading.matches(":focus")));
  }
  assert.equal(page.url(), url);
}

for (const link of ["tokens&audience=true", "publication&proof=none", "call&skill=true"]) {
  test(`at ${link}, the contents reach every section and leave the URL alone`, async (t) => {
    await followEveryEntry(await lab.open(t, `#lesson=${link}`));
  });
}

test("the contents work in an embed on a phone", async (t) => {
  await followEveryEntry(await lab.embed(t, '<trust-lab lesson="call"></trust-lab>', { viewport: { width: 320, height: 640 } }));
});

test("Next leads through every tab in order, and Previous leads back", async (t) => {
  const page = await lab.open(t);
  const follow = async (direction, name) => {
    await page.getByRole("link", { name: `${direction}: ${name}`, exact: true }).click();
    await page.locator("nav [aria-current]", { hasText: name }).waitFor();
  };
  const [first, ...later] = await page.locator("nav a").allTextContents();
  assert.equal(await page.locator("a[rel=prev]").count(), 0);
  await follow("Next", later[0]);
  await follow("Previous", first);
  for (const name of later) await follow("Next", name);
  assert.equal(later.at(-1), "Workbench");
});

test("the Card's names, strings and other values have three colours, and it is still JSON", async (t) => {
  const page = await lab.open(t);
  const code = page.locator(".prose pre").first();
  assert.equal(JSON.parse(await code.textContent()).name, "payments-agent");
  const colour = (part) => part.evaluate((element) => globalThis.getComputedStyle(element).color);
  const parts = ['"name"', '"payments-agent"', "false"].map((text) => code.getByText(text, { exact: true }).first());
  assert.equal(new Set(await Promise.all([code, ...parts].map(colour))).size, 4);
});

for (const lesson of PAGES) {
  test(`the ${lesson} page spells out each abbreviation where it first appears`, async (t) => {
    const page = await lab.open(t, `#lesson=${lesson}`);
    const text = await page.locator("[data-lesson]").innerText();
    for (const [short, long] of [["A2A", "Agent2Agent"], ["JWT", "JSON Web Token"], ["JWKS", "JSON Web Key Set"]]) {
      const first = text.indexOf(short);
      assert.ok(first < 0 || text.slice(0, first).endsWith(`${long} (`), text.slice(first - 40, first + 10));
    }
  });
}

for (const width of [320, 1280]) {
  test(`at ${width} px, the live result of the call article shows each 401 and 403`, async (t) => {
    const page = await lab.open(t, "#lesson=call", { viewport: { width, height: 800 } });
    const statuses = async () => (await page.locator(".reading .glance").innerText()).match(/\b[24]0\d\b/g).join(" ");
    assert.equal(await statuses(), "200 200 401 401 401 401 200 200 200");
    await page.getByRole("link", { name: "Check the tenant" }).press("Enter");
    assert.equal(await statuses(), "200 200 401 401 401 401 403 403 403");
  });
}

test("the inspection time tells the moments before and after an event at 19.2 s apart", async (t) => {
  const page = await lab.open(t, "#lesson=publication");
  const time = page.getByRole("slider", { name: "Inspection time" });
  const shown = async () => [await time.getAttribute("aria-valuetext"), await page.locator(".lane[data-arrived]").count()];
  await time.fill("19");
  assert.deepEqual(await shown(), ["19 s", 2]);
  await page.getByRole("button", { name: "Next event" }).click();
  assert.deepEqual(await shown(), ["19.2 s", 4]);
  assert.equal(await page.locator(".replay .amount").innerText(), "19.2 s");
});
