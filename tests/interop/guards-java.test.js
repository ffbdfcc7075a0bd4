// What is particular to the Java guard: task ids that name their owner, and Vert.x's ways.
import assert from "node:assert/strict";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { load } from "../../dist/api.js";
import { bearer, JWKS, POLICY } from "./agents/callers.js";
import { interfacesOf } from "./agents/client.js";
import { install, JWKS_FILE } from "./agents/harness.js";

const lab = await load();
const java = await install("java");
const { files } = lab.exportGuard({ sdk: "java", ...POLICY, jwks: JWKS_FILE });
const [alice, bob] = [await bearer(), await bearer({ sub: "bob" })];
const agent = await java.start({ files, jwks: JWKS });
after(agent.stop);
const doors = await interfacesOf(agent.url);

const startTask = async (door, authorization) => JSON.parse((await door.call("send", { authorization, text: "wait" })).body).result.id;
const idFor = (sub, random) => `${random}_${createHash("sha256").update(`${random}_${JSON.stringify([POLICY.issuer[0], sub])}`).digest("hex")}`;

test("the guard names the version that these tests run", () => {
  const [, pinned] = /<a2a.version>(.+)</.exec(readFileSync(new URL("agents/java/pom.xml", import.meta.url), "utf8"));
  assert.ok(files[0].code.split("\n")[0].endsWith(`:${pinned}`));
});

test("the SDK alone gives a task to anyone, and starts one under any id", async (t) => {
  const open = await java.start();
  t.after(open.stop);
  const [door] = await interfacesOf(open.url);
  assert.match((await door.call("get", { id: await startTask(door, alice) })).body, /input-required/);
  assert.equal(JSON.parse((await door.call("send", { id: "chosen" })).body).result.id, "chosen");
});

test("a caller who knows how ids are made can neither choose one nor reach another's task", async () => {
  const id = await startTask(doors[0], alice);
  const [random] = id.split("_");
  assert.equal(id, idFor("alice", random));
  const earlier = agent.executions().length;
  for (const { name, call } of doors) {
    for (const guess of [id, random, "_", idFor("bob", random), idFor("bob", id), idFor("alice", randomUUID())]) {
      for (const operation of ["send", "stream", "get"]) {
        assert.match((await call(operation, { authorization: bob, id: guess })).body, /Task not found/, `${name} ${operation} ${guess}`);
      }
    }
  }
  assert.equal(agent.executions().length, earlier);
});

test("a sub that is a number is not the caller whose sub is that text", async () => {
  const id = await startTask(doors[0], await bearer({ sub: "7" }));
  assert.match((await doors[0].call("get", { authorization: await bearer({ sub: 7 }), id })).body, /Task not found/);
});

test("callers who ask at once are not mixed up", async () => {
  const subs = Array.from({ length: 16 }, (_, index) => `caller-${index}`);
  const ids = await Promise.all(subs.map(async (sub) => startTask(doors[0], await bearer({ sub }))));
  assert.deepEqual(ids, subs.map((sub, index) => idFor(sub, ids[index].split("_")[0])));
});

test("a large body waits while the token is checked, and a refused one does not stall the connection", async (t) => {
  const connection = new Agent({ keepAlive: true, maxSockets: 1 });
  t.after(() => connection.destroy());
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tasks/get", params: { id: "x".repeat(1 << 20) } });
  for (const [authorization, status, answer] of [["Bearer x", 401, /^$/], ["", 401, /^$/], [alice, 200, /Task not found/]]) {
    const headers = { authorization, "content-type": "application/json" };
    const sent = request(agent.url, { method: "POST", headers, agent: connection, signal: AbortSignal.timeout(20_000) }).end(body);
    const [response] = await once(sent, "response");
    assert.equal(response.statusCode, status);
    assert.match(await text(response), answer);
  }
});
