import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { temporaryFolder } from "../e2e/folders.js";
import { ROOT, ready, serve, useLab, verdicts } from "../e2e/harness.js";
import { GENERATORS } from "./sites/generators.js";
import { buildSite } from "./sites/recipe.js";

const OPENING = { Q1: "accepted", Q2: "wrongly accepted", Q3: "rejected" };
const lab = useLab();

for (const generator of GENERATORS) {
  test(`the recipe for ${generator.name} gives a working site`, async (t) => {
    const folder = temporaryFolder(t);
    const site = await serve({ root: join(folder, generator.output), base: "/guide/" });
    t.after(site.close);
    buildSite(generator, folder, site.url);
    const page = await lab.page(t);
    const url = site.url + generator.page;
    const picture = (theme) =>
      page.screenshot({ path: join(ROOT, "target/screenshots", `${generator.tool}-${theme}.png`) });
    await page.goto(url);
    await ready(page);

    await t.test("it shows the author's scenario", async () => {
      assert.deepEqual(await verdicts(page), OPENING);
      assert.match(await page.locator(".lab").innerText(), /Meant for shipping/);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await picture("light");
    });

    await t.test("a control changes the verdicts", async () => {
      await page.locator("input[name=audience]").check();
      assert.deepEqual(await verdicts(page), { ...OPENING, Q2: "rejected" });
    });

    await t.test("keys move the control, and trigger none of the site's shortcuts", async () => {
      const leeway = page.locator("input[name=leeway]");
      await leeway.focus();
      for (const key of ["ArrowLeft", "ArrowLeft", "ArrowRight", "s", "f", "n", "p", "/"]) {
        await page.keyboard.press(key);
      }
      assert.equal(await leeway.inputValue(), "29");
      assert.ok(await leeway.evaluate((input) => input.matches(":focus")));
      assert.equal(page.url(), url);
    });

    await t.test("it follows the site's theme, and keeps its policy", async () => {
      await page.evaluate(() => scrollTo(0, 0));
      assert.equal(await page.locator(".lab[data-theme=dark]").count(), 0);
      await generator.toDark(page);
      await page.locator(".lab[data-theme=dark]").waitFor();
      assert.equal((await verdicts(page)).Q2, "rejected");
      await picture("dark");
    });

    await t.test("it works again after leaving the page and returning", async () => {
      await page.evaluate(() => (window.sameDocument = true));
      const follow = (name) => page.locator("a:visible", { hasText: name }).first().click();
      await follow(/Welcome|Home/);
      await page.locator("h1", { hasText: "Welcome" }).waitFor();
      await follow("Tokens");
      await ready(page);
      assert.equal(await page.evaluate(() => window.sameDocument), generator.navigatesInPlace);
      assert.deepEqual(await verdicts(page), OPENING);
      await page.locator("input[name=audience]").check();
      assert.equal((await verdicts(page)).Q2, "rejected");
      assert.equal(await page.locator(".lab").getAttribute("data-theme"), "dark");
    });
  });
}
