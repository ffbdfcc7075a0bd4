// WCAG 2.2 AA, as far as a machine can tell.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PAGES, useLab } from "./harness.js";

const lab = useLab();

/** Shows everything that a lesson or the workbench can show. */
async function unfold(page, lesson) {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  if (lesson === "workbench") {
    await press("Self-signed");
    await press("From a tutorial");
    await page.getByText("The repaired Card", { exact: true }).click();
    return press("Public");
  }
  if (lesson === "card") await press("With a url added");
  if (lesson === "tokens") await press("Send it as it is");
  await page.getByRole("slider", { name: "Inspection time" }).fill("36");
  // One at a time, as a reader would: a row's redraw closes others whose toggle has not yet fired.
  await page.locator("details").evaluateAll(async (all) => {
    for (const details of all.filter(({ open }) => !open)) {
      details.open = true;
      await new Promise((resolve) => details.addEventListener("toggle", () => setTimeout(resolve), { once: true }));
    }
  });
  await page.locator("details[data-row] .blocks").nth(7).waitFor();
}

for (const lesson of PAGES) {
  for (const [colorScheme, width] of [["light", 1280], ["dark", 1280], ["light", 320]]) {
    test(`${lesson}, ${colorScheme}, ${width} px: no violation and no sideways scrolling`, async (t) => {
      const page = await lab.open(t, `#lesson=${lesson}`, { colorScheme, viewport: { width, height: 800 } });
      await unfold(page, lesson);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(`axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] })`);
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
      assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= width);
    });
  }
}

test("a changed result is announced once, and an unchanged one not again", async (t) => {
  const page = await lab.open(t, "#lesson=tokens&audience=true&leeway=91");
  await page.getByRole("status").evaluate((status) => {
    globalThis.heard = [];
    const listener = new globalThis.MutationObserver(() => globalThis.heard.push(status.textContent));
    listener.observe(status, { characterData: true, childList: true, subtree: true });
  });
  const leeway = page.getByRole("slider", { name: "Clock leeway" });
  for (const seconds of ["89", "88", "87"]) await leeway.fill(seconds);
  assert.deepEqual(await page.evaluate("heard"), ["The boundary holds: every decision is correct."]);
});

test("the stage and the map are also given in words", async (t) => {
  const page = await lab.open(t);
  assert.equal(await page.getByRole("button", { name: /Q5.*stops at the signature gate: rejected/ }).count(), 1);
  assert.equal(await page.getByRole("button", { name: /20 to 89 s: 0 wrongly accepted, 0 wrongly rejected/ }).count(), 1);
});
