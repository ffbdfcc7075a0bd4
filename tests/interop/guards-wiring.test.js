// What is particular to the Python and JavaScript guards: wiring mistakes, and each framework's ways.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/api.js";
import { bearer, JWKS, POLICY } from "./agents/callers.js";
import { CARD_PATH, interfacesOf, readCard, send } from "./agents/client.js";
import { install, JWKS_FILE } from "./agents/harness.js";

const lab = await load();
const [python, js] = await Promise.all([install("python"), install("js")]);
const authorization = await bearer();
const filesFor = (sdk) => lab.exportGuard({ sdk, ...POLICY, jwks: JWKS_FILE }).files;

async function start(t, id, env) {
  const agent = await { python, js }[id].start({ files: filesFor(id), jwks: JWKS, env });
  t.after(agent.stop);
  return agent;
}

test("each guard names the version that these tests run", () => {
  const read = (path) => readFileSync(new URL(`agents/${path}`, import.meta.url), "utf8");
  const head = (id) => filesFor(id)[0].code.split("\n")[0];
  assert.ok(head("python").endsWith(/^a2a-sdk(==.+)/m.exec(read("python/requirements.txt"))[1]));
  assert.ok(head("js").endsWith(`@${JSON.parse(read("js/package.json")).dependencies["@a2a-js/sdk"]}`));
});

for (const [id, OMIT] of [["python", "Guard"], ["js", "guard"], ["js", "userBuilder"]]) {
  test(`${id}: without ${OMIT}, no task is made or read`, async (t) => {
    const agent = await start(t, id, { OMIT });
    for (const { name, operations, call } of await interfacesOf(agent.url)) {
      for (const operation of operations.filter((one) => ["send", "stream", "list"].includes(one))) {
        const { status, body } = await call(operation, { authorization });
        assert.ok(status >= 400 || body.includes('"error"'), `${name} ${operation}: ${body}`);
      }
    }
    assert.deepEqual(agent.executions(), []);
  });
}

for (const [id, OMIT] of [["python", "CallerContext"], ["js", "callersOnly"]]) {
  test(`${id}: without ${OMIT}, callers are still kept apart`, async (t) => {
    const [door] = await interfacesOf((await start(t, id, { OMIT })).url);
    assert.equal((await door.call("send")).status, 401);
    await door.call("send", { authorization });
    const count = async (caller) => JSON.parse((await door.call("list", { authorization: caller })).body).result.tasks?.length ?? 0;
    assert.deepEqual([await count(authorization), await count(await bearer({ sub: "bob" }))], [1, 0]);
  });
}

test("python: under a root path the Card is public, and a websocket needs a token", async (t) => {
  const { url } = await start(t, "python", { ROOT_PATH: "/agents/pay" });
  assert.equal((await send(url, { path: CARD_PATH })).status, 200);
  assert.equal((await send(url, { path: `/agents/pay${CARD_PATH}` })).status, 401);

  const headers = { connection: "upgrade", upgrade: "websocket", "sec-websocket-version": "13", "sec-websocket-key": `${"A".repeat(22)}==` };
  assert.equal((await send(url, { path: "/socket", headers })).status, 403);
  assert.equal((await send(url, { path: "/socket", headers: { ...headers, authorization } })).status, 101);
});

test("js: the Card's scheme is served as A2A's JSON, and a signature would cover it", async (t) => {
  const { url } = await start(t, "js");
  const expected = { bearer: { httpAuthSecurityScheme: { scheme: "Bearer", bearerFormat: "JWT" } } };
  assert.deepEqual((await readCard(url, "1.0")).securitySchemes, expected);
  const signed = await send(url, { path: "/signed-form", headers: { authorization } });
  assert.deepEqual(JSON.parse(signed.body).securitySchemes, expected);
});
