// `trust-lab check` against a real A2A agent on loopback, guarded by exported code.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { load } from "../../dist/api.js";
import { casesMarked, trustLab } from "../e2e/command.js";

const POLICY = { issuer: "https://issuer.example", audience: "payments", algorithms: ["RS256", "ES256"], leeway: 30 };
const cwd = fileURLToPath(new URL("../../target/interop/agent", import.meta.url));

rmSync(cwd, { recursive: true, force: true });
cpSync(new URL("agent", import.meta.url), cwd, { recursive: true });
execFileSync("npm", ["ci", "--silent"], { cwd });
assert.equal((await trustLab(cwd, "keys", "--algorithms", POLICY.algorithms.join())).status, 0);
const { code } = (await load()).exportPolicy({ library: "jose", ...POLICY, jwks: "trust-lab.jwks.json" });

async function checkAgent(verifier, version = "1.0") {
  writeFileSync(join(cwd, "verifier.mjs"), verifier);
  const env = { ...process.env, A2A_VERSION: version };
  const agent = spawn(process.execPath, ["agent.js"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const { value: url } = await createInterface(agent.stdout)[Symbol.asyncIterator]().next();
    assert.ok(url, "the agent started");
    return await trustLab(cwd, "check", url, "--issuer", POLICY.issuer, "--audience", POLICY.audience);
  } finally {
    agent.kill();
  }
}

for (const version of ["1.0", "0.3"]) {
  test(`the exported code passes, on A2A ${version}`, async () => {
    const { status, output } = await checkAgent(code, version);
    assert.equal(status, 0, output);
    assert.match(output, /25 of 25/);
  });
}

test("without the audience check, the audience cases fail", async () => {
  const { status, output } = await checkAgent(code.replace(/ *audience: .*\n/, ""));
  assert.equal(status, 1, output);
  assert.deepEqual(casesMarked("FAIL", output), ["Q3", "no-aud"]);
});

test("with 120 s of leeway, the expired case fails", async () => {
  const { status, output } = await checkAgent(code.replace("clockTolerance: 30", "clockTolerance: 120"));
  assert.equal(status, 1, output);
  assert.deepEqual(casesMarked("FAIL", output), ["Q2"]);
});
