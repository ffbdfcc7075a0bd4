// The sequence diagrams, and the trace and records beside the replay, with real clicks and keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { LESSONS, useLab } from "./harness.js";

const lab = useLab();
const PHONE = { viewport: { width: 320, height: 740 } };
const lane = (page, id) => page.locator(".theatre .lane", { has: page.getByText(id, { exact: true }) });
const selection = (page) => page.locator(".theatre .selection");
const turn = (page) => selection(page).locator(".turn").textContent();

/** Waits until the whole of an element is within the window's height. */
async function inSight(locator) {
  const isInSight = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= -1 && bottom <= globalThis.innerHeight + 1;
  };
  await locator.page().waitForFunction(isInSight, await locator.elementHandle());
}

test("a lane shows its diagram beside the stage, and the diagram follows the policy", async (t) => {
  const page = await lab.open(t, "#lesson=publication");
  assert.equal(await page.locator(".diagram").count(), 0);
  await lane(page, "P7").click();
  assert.match(await turn(page), /^Goes wrong here.*Registry to Internal host.*10\.0\.0\.5/);
  assert.match(await selection(page).innerText(), /^P7 wrongly accepted\. .*inside the network/);
  const [beside, chosen] = [await selection(page).boundingBox(), await lane(page, "P7").boundingBox()];
  assert.ok(beside.x >= chosen.x + chosen.width);
  await inSight(selection(page));
  await inSight(lane(page, "P7"));
  await page.getByLabel("Pinned", { exact: true }).check();
  assert.match(await turn(page), /^Stopped here.*proof check fails/);
  assert.doesNotMatch(await selection(page).innerText(), /10\.0\.0\.5/);
});

test("a selection is made and undone by key, and outlives a change of tab", async (t) => {
  const page = await lab.open(t, "#lesson=call");
  await lane(page, "C7").press("Enter");
  const steps = page.getByRole("list", { name: "Who says what to whom in C7" }).getByRole("listitem");
  assert.match(await steps.first().textContent(), /^Workspace to Router: /);
  await page.keyboard.press("Enter");
  await selection(page).waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Tokens", exact: true }).first().click();
  await lane(page, "Q1").waitFor();
  assert.equal(await selection(page).count(), 0);
  await page.getByRole("link", { name: "Call", exact: true }).first().click();
  assert.equal(await lane(page, "C7").getAttribute("aria-expanded"), "true");
  await page.getByRole("button", { name: "Open the full evidence" }).click();
  assert.match(await page.locator("details[data-row=C7] .turn").textContent(), /Router: The revocation check/);
});

test("an open row is not redrawn while nothing changes", async (t) => {
  const page = await lab.open(t);
  const row = page.locator("details[data-row=Q5]");
  await row.locator("summary").click();
  await row.locator(".diagram").waitFor();
  await row.evaluate((details) => {
    globalThis.toggles = 0;
    details.addEventListener("toggle", () => globalThis.toggles++);
  });
  await page.waitForTimeout(1000);
  assert.ok((await page.evaluate("toggles")) <= 1);
});

test("rows that are opened together all stay open", async (t) => {
  const page = await lab.open(t);
  await page.locator("details[data-row]").evaluateAll((all) => all.forEach((row) => (row.open = true)));
  await page.locator("details[data-row] .diagram").nth(7).waitFor();
});

test("the reader's own token has a diagram", async (t) => {
  const page = await lab.open(t);
  await page.getByRole("button", { name: "Send it as it is" }).click();
  await page.locator(".forged .lane").press("Enter");
  assert.match(await page.locator(".forged .diagram").innerText(), /Copies a token/);
});

for (const lesson of LESSONS) {
  test(`at 320 px, each diagram of ${lesson} is in sight under its lane, and nothing in it overlaps`, async (t) => {
    const page = await lab.open(t, `#lesson=${lesson}`, PHONE);
    for (const each of await page.locator(".theatre .lane").all()) {
      await each.click();
      await inSight(each.locator("+ .selection"));
      const faults = await selection(page).evaluate((frame) => {
        const boxes = [...frame.querySelectorAll(".parties span, li > p")].map((part) => part.getBoundingClientRect());
        const { left, right } = frame.getBoundingClientRect();
        const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        return boxes.filter((box) => box.left < left || box.right > right || boxes.some((other) => meet(box, other))).length;
      });
      assert.equal(faults, 0, await each.innerText());
    }
  });
}

for (const [colorScheme, width] of [["light", 320], ["dark", 1280]]) {
  test(`a selection has no axe violation: ${colorScheme}, ${width} px`, async (t) => {
    const page = await lab.open(t, "#lesson=publication", { colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(axe.source);
    for (const id of ["P3", "P4", "P5"]) {
      await lane(page, id).click();
      const stage = await page.locator(".theatre .stage").elementHandle();
      const { violations } = await stage.evaluate((element) => globalThis.axe.run(element));
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
    }
  });
}

for (const options of [PHONE, { viewport: { width: 1280, height: 800 } }]) {
  test(`at ${options.viewport.width} px, the trace and the Ledger share the screen with their slider`, async (t) => {
    const page = await lab.open(t, "#lesson=publication", options);
    await page.getByText("The registry's facts and Ledger").click();
    const slider = page.getByRole("slider", { name: "Inspection time" });
    await slider.press("End");
    await slider.evaluate((element) => element.scrollIntoView());
    const newest = page.locator(".records dl > div").first();
    await newest.getByText("48 s").waitFor();
    for (const part of [slider, page.locator(".event.latest"), newest]) await inSight(part);
  });
}
