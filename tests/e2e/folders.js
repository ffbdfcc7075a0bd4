// Folders outside the checkout, and commands run in them as a user would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A new folder holding `files`, which is removed when the test ends. */
export function temporaryFolder(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "trust-lab-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** Writes `{ path: text }` into a folder. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Runs a script that must succeed, and gives its standard output. */
export function shell(script, cwd, env = {}) {
  const options = { cwd, env: { ...process.env, ...env }, encoding: "utf8", maxBuffer: 1 << 26 };
  const { status, stdout, stderr } = spawnSync("sh", ["-ec", script], options);
  assert.equal(status, 0, `${script}\n${stdout}\n${stderr}`);
  return stdout;
}
