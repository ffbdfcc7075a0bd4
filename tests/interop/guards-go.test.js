// What is particular to the Go guard: running tasks, task stores and wiring mistakes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { load } from "../../dist/api.js";
import { bearer, JWKS, POLICY } from "./agents/callers.js";
import { interfacesOf } from "./agents/client.js";
import { install, JWKS_FILE } from "./agents/harness.js";

const lab = await load();
const go = await install("go");
const folder = new URL("agents/go/", import.meta.url);
const filesFor = (jwks) => lab.exportGuard({ sdk: "go", ...POLICY, jwks }).files;
const files = filesFor(JWKS_FILE);
const [alice, bob] = [await bearer(), await bearer({ sub: "bob" })];

async function start(t, env) {
  const agent = await go.start({ files, jwks: JWKS, env });
  t.after(agent.stop);
  return { agent, doors: await interfacesOf(agent.url) };
}

function rpc({ url }, authorization, method, params) {
  const headers = { authorization, "a2a-version": "1.0", "content-type": "application/json" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  return fetch(`${url}/a2a/jsonrpc`, { method: "POST", headers, body, signal: AbortSignal.timeout(20_000) });
}

/** The id of a task of Alice's, whose executor runs until it is cancelled. */
async function startWork(agent) {
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text: "work" }] };
  const answer = await rpc(agent, alice, "SendMessage", { message, configuration: { returnImmediately: true } });
  return (await answer.json()).result.task.id;
}

/** What a subscriber is sent while Alice cancels her task. */
async function watchUntilCancelled(agent, id, authorization) {
  const stream = rpc(agent, authorization, "SubscribeToTask", { id });
  await sleep(1000); // Nothing tells when the subscription is in place.
  await rpc(agent, alice, "CancelTask", { id });
  return (await stream).text();
}

test("the guard names the version that these tests run", () => {
  const [pinned] = /github.com\/a2aproject\/a2a-go\/v2 .+/.exec(readFileSync(new URL("go.mod", folder), "utf8"));
  assert.ok(files[0].code.split("\n")[0].endsWith(pinned));
});

test("gofmt and go vet find nothing, with keys in a file or at a URL", (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "guard-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  cpSync(folder, cwd, { recursive: true });
  mkdirSync(join(cwd, "auth"));
  for (const jwks of [JWKS_FILE, "https://id.example/jwks.json"]) {
    for (const { name, code } of filesFor(jwks)) writeFileSync(join(cwd, "auth", name), code);
    assert.equal(execFileSync("gofmt", ["-d", "."], { cwd, encoding: "utf8" }), "");
    execFileSync("go", ["vet", "-trimpath", "./auth"], { cwd });
  }
});

test("another caller is told that a running task does not exist", async (t) => {
  const { agent, doors } = await start(t);
  const id = await startWork(agent);
  for (const { name, call } of doors) {
    for (const operation of ["subscribe", "send", "stream", "cancel"]) {
      assert.match((await call(operation, { authorization: bob, id })).body, /"task not found"/, `${name} ${operation}`);
    }
  }
  assert.match(await watchUntilCancelled(agent, id, alice), /TASK_STATE_CANCELED/);
});

test("the SDK alone streams a running task to another caller, though its store knows the owner", async (t) => {
  const { agent, doors: [door] } = await start(t, { AUTH: "interceptor" });
  const id = await startWork(agent);
  assert.match((await door.call("get", { authorization: bob, id })).body, /task not found/);
  assert.match(await watchUntilCancelled(agent, id, bob), /TASK_STATE_CANCELED/);
});

test("a store that knows no owners shows its tasks to nobody", async (t) => {
  const { agent, doors: [door] } = await start(t, { STORE: "shared" });
  const id = await startWork(agent);
  for (const authorization of [alice, bob]) {
    assert.equal(JSON.parse((await door.call("get", { authorization, id })).body).error.code, -32001);
    const { body } = await door.call("list", { authorization });
    assert.equal(JSON.parse(body).error.code, -32603);
    assert.ok(!body.includes(id));
  }
});

test("without Guard, the handler refuses every operation", async (t) => {
  const { agent, doors } = await start(t, { OMIT: "Guard" });
  for (const { name, operations, call } of doors) {
    // This SDK cannot parse a bare push config, so that request never reaches the handler.
    for (const operation of operations.filter((one) => one !== "setBarePush")) {
      const id = ["send", "stream"].includes(operation) ? undefined : randomUUID();
      assert.match((await call(operation, { authorization: alice, id })).body, /"unauthenticated"/, `${name} ${operation}`);
    }
  }
  assert.deepEqual(agent.executions(), []);
});

test("without NewHandler, a token is needed, but callers share their tasks", async (t) => {
  const { agent, doors: [door] } = await start(t, { OMIT: "NewHandler" });
  const id = await startWork(agent);
  assert.equal((await door.call("get", { id })).status, 401);
  assert.equal(JSON.parse((await door.call("get", { authorization: bob, id })).body).result.id, id);
});
