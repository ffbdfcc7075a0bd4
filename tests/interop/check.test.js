// `trust-lab check` against a real agent on each official SDK: behind its exported guard, behind
// hand-made guards with holes, and behind none.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { load } from "../../dist/api.js";
import { trustLab } from "../e2e/command.js";
import { JWKS_FILE, SDKS, install } from "./agents/harness.js";

const POLICY = { issuer: "https://issuer.example", audience: "payments", algorithms: ["ES256"] };
const MINTED = ["--issuer", POLICY.issuer, "--audience", POLICY.audience];

const lab = await load();
const cwd = mkdtempSync(join(tmpdir(), "trust-lab-check-"));
after(() => rmSync(cwd, { recursive: true }));
assert.equal((await trustLab(cwd, "keys")).status, 0);
const [jwks, privateKeys] = ["jwks", "private"].map((name) => JSON.parse(readFileSync(join(cwd, `trust-lab.${name}.json`))));

const guardFor = (sdk, more) => lab.exportGuard({ sdk, ...POLICY, jwks: JWKS_FILE, ...more }).files;

async function check(agent, ...args) {
  const { status, output } = await trustLab(cwd, "check", agent.url, "--json", "--timeout", "60", ...args);
  return { status, output, ...JSON.parse(output) };
}

async function start(t, sdk, options) {
  const agent = await sdk.start({ jwks, ...options });
  t.after(agent.stop);
  return agent;
}

/** The guard's own file, and for each hole the report's first sentence and the door that it names. */
const HAND_MADE = { js: "guard.mjs", python: "guard.py" };
const HOLES = {
  "header-optional": [/^Anyone can send messages over JSON-RPC and HTTP\+JSON without a token/, /SendMessage/, "credential_optional"],
  SendStreamingMessage: [/^Anyone can send streaming messages over JSON-RPC 1\.0 without/, /^JSON-RPC 1\.0 at \S+: SendStreamingMessage$/, "unguarded"],
  "message/send": [/^Anyone can send messages over JSON-RPC 0\.3 without/, /^JSON-RPC 0\.3 at \S+: message\/send$/, "unguarded"],
  "json-rpc-only": [/^Anyone can send messages over HTTP\+JSON without a token/, /^HTTP\+JSON 1\.0 at \S+: POST \/message:send/, "unguarded"],
  "any-kind": [/such as an ID token/, /id-typ/, "bad_token_accepted"],
  "any-issuer": [/^A token from another issuer gets in/, /GetTask with wrong-issuer$/, "bad_token_accepted"],
};

for (const id of SDKS) {
  test(id, async (t) => {
    const sdk = await install(id);

    await t.test("behind its unedited guard it passes, and works only for --message", async (t) => {
      const agent = await start(t, sdk, { files: guardFor(id, { scopes: ["pay"] }) });
      const [{ token }] = lab.testKit({ ...POLICY, scopes: ["pay"], privateKeys }).cases;
      writeFileSync(join(cwd, "token"), token);
      for (const args of [[], MINTED, ["--token-file", "token"]]) {
        const { status, findings, interfaces, output } = await check(agent, ...args);
        assert.deepEqual([status, findings], [0, []], output);
        assert.deepEqual(new Set(interfaces.map(({ binding }) => binding)), new Set(["JSON-RPC", "HTTP+JSON"]));
      }
      assert.deepEqual(agent.executions(), []);
      const { status, summary, output } = await check(agent, ...MINTED, "--scope", "pay", "--message", "hello");
      assert.equal(status, 0, output);
      assert.match(summary, /a second caller cannot see/);
      assert.equal(agent.executions().length, 1);
    });

    await t.test("with no guard every message door is open, and still no work starts", async (t) => {
      const agent = await start(t, sdk);
      const { status, interfaces, output } = await check(agent, ...MINTED);
      const declared = interfaces.filter(({ declared }) => declared).flatMap(({ doors }) => doors);
      // Each SDK serves a tenant's routes in one place at most, and the check tries them all.
      const served = declared.filter(({ request }) => !request.includes("/trust-lab/"));
      const states = served.filter(({ operation }) => operation.startsWith("Send")).map(({ state }) => state);
      assert.deepEqual([status, new Set(states), agent.executions()], [1, new Set(["open"]), []], output);
    });

    if (id === "go") {
      await t.test("the SDK's own interceptor passes", async (t) => {
        const agent = await start(t, sdk, { files: guardFor(id, { scopes: ["pay"] }), env: { AUTH: "interceptor" } });
        for (const args of [[], MINTED]) {
          const { status, output } = await check(agent, ...args);
          assert.equal(status, 0, output);
        }
      });
    }

    const name = HAND_MADE[id];
    if (!name) return;
    const code = readFileSync(new URL(`holes/${name}`, import.meta.url), "utf8");
    const files = guardFor(id).map((file) => (file.name === name ? { name, code } : file));
    for (const [hole, [sentence, door, cause]] of Object.entries(HOLES)) {
      await t.test(`the hole ${hole} is named`, async (t) => {
        const agent = await start(t, sdk, { files, env: { HOLE: hole } });
        const { status, summary, findings, output } = await check(agent, ...MINTED);
        assert.deepEqual([status, findings[0].code, agent.executions()], [1, cause, []], output);
        assert.match(summary, sentence);
        assert.match(findings[0].places[0], door);
        if (hole === "any-kind") assert.match(findings[1].places[0], /bound-key and bound-cert/);
        if (hole === "any-issuer") assert.equal(findings.at(-1).code, "lockout");
      });
    }

    if (id === "python") {
      await t.test("a guard on the agent's folder alone misses the routes under a tenant", async (t) => {
        const agent = await start(t, sdk, { files, env: { HOLE: "prefix-only" } });
        const { status, findings, output } = await check(agent, ...MINTED);
        assert.deepEqual([status, agent.executions()], [1, []], output);
        assert.match(findings[0].places[0], /POST \/trust-lab\/a2a\/rest\/message:send/);
      });
    }

    await t.test("a guard that hands no identity to the SDK lets one caller read another's task", async (t) => {
      const agent = await start(t, sdk, { files, env: { HOLE: "none" } });
      assert.equal((await check(agent, ...MINTED)).status, 0);
      const { status, findings, output } = await check(agent, ...MINTED, "--message", "hello");
      assert.deepEqual([status, findings.map(({ code }) => code)], [1, ["task_leaked"]], output);
    });
  });
}
