import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, ROOT, useLab, weights } from "./harness.js";

/** The gzip bytes that each page may need until it is live. docs/performance.md has the figures. */
const BUDGETS = { tokens: 312_000, delegation: 280_000, publication: 260_000, card: 288_000, call: 300_000, workbench: 666_000 };
const lab = useLab();

for (const [lesson, budget] of Object.entries(BUDGETS)) {
  test(`${lesson} is live within its gzip budget`, async (t) => {
    const files = await weights(await lab.page(t), `#lesson=${lesson}`);
    const total = Object.values(files).reduce((sum, bytes) => sum + bytes);
    assert.ok(total <= budget, `${total} bytes is over ${budget}: ${JSON.stringify(files)}`);
  });
}

test("no built file names a folder of the machine that built it", () => {
  for (const name of readdirSync(DIST, { recursive: true }).filter((name) => name.includes("."))) {
    const bytes = readFileSync(join(DIST, name));
    for (const folder of [ROOT, `${homedir()}/.`]) assert.ok(!bytes.includes(folder), `${name} has ${folder}`);
  }
});
