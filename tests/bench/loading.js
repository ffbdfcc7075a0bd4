import { PAGES, ready, weights } from "../e2e/harness.js";
import { quantile } from "./stopwatch.js";

const RUNS = 5;

export async function weight(bench) {
  const rows = {};
  for (const lesson of PAGES) {
    const { page } = await bench.page();
    const sizes = Object.values(await weights(page, `#lesson=${lesson}`));
    rows[lesson] = { files: sizes.length, "gzip bytes": sizes.reduce((sum, bytes) => sum + bytes) };
    await page.close();
  }
  return { title: "Weight until the page is live", rows };
}

function watchLoading() {
  window.shift = 0;
  const shifted = (list) => list.getEntries().forEach((entry) => (window.shift += entry.value));
  new PerformanceObserver(shifted).observe({ type: "layout-shift", buffered: true });
  const live = new MutationObserver(() => (window.live ??= performance.now()));
  live.observe(document, { subtree: true, attributeFilter: ["ready"] });
}

function loadingFigures() {
  const files = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
  return {
    "first content, ms": performance.getEntriesByName("first-contentful-paint")[0].startTime,
    "controls respond, ms": window.live,
    "transferred, kB": files.reduce((sum, file) => sum + file.transferSize, 0) / 1000,
    "layout shift": window.shift,
  };
}

export async function slow(bench) {
  const rows = {};
  for (const throttled of [true, false]) {
    const runs = [];
    while (runs.length < RUNS) {
      const { page, devtools } = await bench.page();
      await page.addInitScript(watchLoading);
      if (throttled) {
        const network = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
        await devtools.send("Network.enable");
        await devtools.send("Network.emulateNetworkConditions", network);
        await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      }
      await page.goto(bench.server.url, { waitUntil: "commit" });
      // Polling for the element would take processor time from the page.
      await new Promise((resolve) => setTimeout(resolve, throttled ? 3500 : 1000));
      await ready(page);
      runs.push(await page.evaluate(loadingFigures));
      await page.close();
    }
    const medians = Object.keys(runs[0]).map((name) => [name, quantile(runs.map((run) => run[name]))]);
    rows[throttled ? "slow" : "loopback"] = Object.fromEntries(medians);
  }
  return { title: `Cold load, median of ${RUNS}. Slow is 1.6 Mbit/s, 150 ms latency and the CPU slowed 4 times`, rows };
}
