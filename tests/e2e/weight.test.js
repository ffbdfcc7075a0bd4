import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, ROOT, weights } from "./harness.js";

const BUDGET = 290_000;

test("the app, with every lesson, is within its gzip budget", () => {
  const files = weights();
  const total = Object.values(files).reduce((sum, bytes) => sum + bytes);
  assert.ok(total <= BUDGET, `${total} bytes is over ${BUDGET}: ${JSON.stringify(files)}`);
});

test("no built file names a folder of the machine that built it", () => {
  for (const name of readdirSync(DIST)) {
    const bytes = readFileSync(join(DIST, name));
    for (const folder of [ROOT, `${homedir()}/.`]) assert.ok(!bytes.includes(folder), `${name} has ${folder}`);
  }
});
