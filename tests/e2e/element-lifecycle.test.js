// An element that comes and goes leaves nothing behind.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hostPage, ready, useLab } from "./harness.js";
import { changeOften, countTicks, exposeWasmMemory, scenarioOf } from "./probes.js";

const lab = useLab();

/** Mounts and removes `count` elements of every kind: some playing, some still minting. */
async function churn([count, scenario]) {
  const kinds = [{ lesson: "tokens" }, { lesson: "publication" }, { lesson: "call" }, { lesson: "workbench" }, {}];
  const nextTask = () => scheduler.postTask(() => {}, { priority: "background" });
  for (let index = 0; index < count; index += 1) {
    const { lesson } = kinds[index % kinds.length];
    const element = document.createElement("trust-lab");
    if (lesson) element.setAttribute("lesson", lesson);
    else element.scenario = scenario;
    document.body.append(element);
    do await nextTask();
    while (element.shadowRoot.querySelector(".shell-waiting"));
    [...element.shadowRoot.querySelectorAll("button")].find((button) => button.textContent.trim() === "Play")?.click();
    await nextTask();
    element.remove();
  }
}

test("200 mounts and removals leave no timers, listeners, nodes or growing memory", async (t) => {
  const page = await lab.page(t);
  await page.addInitScript(exposeWasmMemory);
  await page.addInitScript(countTicks);
  lab.server.files["empty.html"] = hostPage("");
  await page.goto(`${lab.server.url}empty.html`);
  const devtools = await page.context().newCDPSession(page);
  const leftAfter = async (count) => {
    await page.evaluate(churn, [count, scenarioOf(40)]);
    await page.waitForTimeout(300);
    for (let pass = 0; pass < 3; pass += 1) await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    return { nodes, jsEventListeners, bytes: await page.evaluate(() => window.wasmMemory.buffer.byteLength) };
  };

  const warm = await leftAfter(20);
  const after = await leftAfter(200);
  const figures = JSON.stringify({ warm, after });
  assert.ok(after.nodes <= warm.nodes && after.jsEventListeners <= warm.jsEventListeners, figures);
  // The allocator may take another two pages as it fragments; a kilobyte a mount would be four.
  assert.ok(after.bytes <= warm.bytes + 2 * 65536, figures);
  const ticks = await page.evaluate(() => window.ticks);
  await page.waitForTimeout(500);
  assert.equal(await page.evaluate(() => window.ticks), ticks);
});

test("wasm memory stays level over thousands of changes", async (t) => {
  const page = await lab.page(t);
  await page.addInitScript(exposeWasmMemory);
  await page.goto(lab.server.url);
  await ready(page);
  await page.getByRole("heading", { name: "Forge one" }).waitFor();
  const after = (count) => page.locator("trust-lab").evaluate(changeOften, ["input[name=audience]", count]);
  const [warm, later] = [await after(200), await after(4000)];
  assert.ok(later - warm <= 0.125 && later < 16, `It grew from ${warm} to ${later} MiB`);
});

test("an element that is moved mounts again", async (t) => {
  const page = await lab.embed(t, '<trust-lab view="experiment"></trust-lab><aside></aside>');
  await page.evaluate(() => document.querySelector("aside").append(document.querySelector("trust-lab")));
  await page.locator("aside trust-lab[ready] input[name=audience]").check();
  assert.equal(await page.locator("details[data-row=Q3]").getAttribute("data-verdict"), "rejected");
});
