// `make bench` prints every figure; `make bench ONLY="slow replay"` prints those groups.
import { cpus } from "node:os";
import { hostPage, launch, ready, serve } from "../e2e/harness.js";
import { exposeWasmMemory } from "../e2e/probes.js";
import { cards } from "./cards.js";
import { command } from "./command.js";
import { controls, memory, runs, scenarios } from "./lessons.js";
import { slow, weight } from "./loading.js";
import { replay } from "./replay.js";
import { installStopwatch } from "./stopwatch.js";
import { algorithms, keys, paste } from "./tokens.js";

const GROUPS = { weight, slow, controls, runs, paste, algorithms, cards, command, scenarios, keys, replay, memory };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
const unknown = chosen.find((name) => !(name in GROUPS));
if (unknown) throw new Error(`${unknown} is not a group: use ${Object.keys(GROUPS).join(", ")}.`);

// Isolation gives performance.now() steps of 5 µs rather than 100.
const headers = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
const [browser, server] = await Promise.all([launch(), serve({ headers })]);
server.files["empty.html"] = hostPage("");

const bench = {
  server,
  /** A page with a cold cache, and its DevTools session. */
  async page() {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(installStopwatch);
    await page.addInitScript(exposeWasmMemory);
    return { page, devtools: await page.context().newCDPSession(page) };
  },
  /** The same, with the app live at a lesson, or else with the script alone. */
  async open(lesson) {
    const opened = await bench.page();
    await opened.page.goto(server.url + (lesson ? `#lesson=${lesson}` : "empty.html"));
    if (lesson) await ready(opened.page);
    return opened;
  },
};

try {
  console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}`);
  for (const name of chosen) {
    const { title, rows } = await GROUPS[name](bench);
    console.log(`\n${title}`);
    console.table(rows);
    await Promise.all(browser.contexts().map((context) => context.close()));
  }
} finally {
  server.close();
  await browser.close();
}
