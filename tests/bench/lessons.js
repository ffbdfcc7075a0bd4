import { LESSONS } from "../e2e/harness.js";
import { changeOften, scenarioOf } from "../e2e/probes.js";
import { changeFigures, quantile, rounded } from "./stopwatch.js";

/** A control of each lesson whose every change alters a verdict. */
const CONTROLS = {
  "tokens: audience": ["tokens", "input[name=audience]"],
  "tokens: leeway": ["tokens", "input[name=leeway]", ["10", "100"]],
  "delegation: scope": ["delegation", "input[name=scope]"],
  "card: coverage": ["card", "input[name=coverage]"],
  "publication: redirects": ["publication", "input[name=redirects]:not(:checked)"],
  "call: tenant": ["call", "input[name=tenant]"],
};

function timeControl(page, count, selector, values = []) {
  const change = async (element, [count, selector, values]) => {
    const samples = [];
    for (let index = 0; index < count; index += 1) {
      samples.push(await window.timeChange(element.shadowRoot.querySelector(selector), values[index % 2]));
    }
    return samples;
  };
  return page.locator("trust-lab").evaluate(change, [count, selector, values]);
}

export async function controls(bench) {
  const rows = {};
  for (const [name, [lesson, selector, values]] of Object.entries(CONTROLS)) {
    const { page } = await bench.open(lesson);
    const samples = await timeControl(page, 100, selector, values);
    rows[name] = { ...changeFigures(samples), first: rounded(samples[0].dom) };
    await page.close();
  }
  return { title: "Control to updated DOM, ms, over 100 changes", rows };
}

async function timeRuns(lesson) {
  const lab = await (await import("./api.js")).load();
  return Array.from({ length: 101 }, () => {
    const start = performance.now();
    lab.run(lesson);
    return performance.now() - start;
  });
}

export async function runs(bench) {
  const rows = {};
  for (const lesson of LESSONS) {
    const { page } = await bench.open();
    const [first, ...later] = await page.evaluate(timeRuns, lesson);
    rows[lesson] = { first: rounded(first), "median of the next 100": quantile(later) };
    await page.close();
  }
  return { title: "The API's run, ms", rows };
}

/** Mounts a scenario, while a chain of tasks notes the longest time that it was kept waiting. */
async function mint(scenario) {
  const element = Object.assign(document.createElement("trust-lab"), { scenario });
  const start = performance.now();
  document.body.append(element);
  const waits = [];
  while (!element.hasAttribute("ready")) {
    const before = performance.now();
    await new Promise((resolve) => setTimeout(resolve));
    waits.push(performance.now() - before);
  }
  return { "until ready": performance.now() - start, "longest task": Math.max(...waits) };
}

export async function scenarios(bench) {
  const rows = {};
  for (const count of [8, 80, 500]) {
    const { page } = await bench.open();
    const minting = Object.entries(await page.evaluate(mint, scenarioOf(count)));
    rows[`${count} requests`] = {
      ...Object.fromEntries(minting.map(([name, time]) => [name, rounded(time)])),
      ...changeFigures(await timeControl(page, 20, "input[name=audience]")),
      "wasm MiB": await page.evaluate(() => window.wasmMemory.buffer.byteLength / 2 ** 20),
    };
    await page.close();
  }
  return { title: "Scenarios, ms: loading and minting, then 20 changes that each flip half the verdicts", rows };
}

export async function memory(bench) {
  const rows = {};
  for (const [lesson, selector, values] of Object.values(CONTROLS)) {
    if (values) continue;
    const { page } = await bench.open(lesson);
    const more = (count) => page.locator("trust-lab").evaluate(changeOften, [selector, count]);
    rows[lesson] = { "at start": await more(0), "after 100": await more(100), "after 10,000": await more(9900) };
    await page.close();
  }
  return { title: "Wasm memory over policy changes, MiB", rows };
}
