// Each SDK's exported guard, unedited, before a real agent on that SDK.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";
import { load } from "../../dist/api.js";
import { bearer, JWKS, POLICY } from "./agents/callers.js";
import { CARD_PATH, interfacesOf, readCard, send } from "./agents/client.js";
import { install, SDKS } from "./agents/harness.js";
import { signer } from "./libraries/issuer.js";

const lab = await load();
const alice = await bearer();
const forged = await bearer({}, await signer("ES256"));

/** RFC 6750 §3: the scheme has at least one parameter, and `error` only where a token came. */
function assertChallenge({ status, headers }, expectedStatus, error, label) {
  const challenge = headers["www-authenticate"] ?? "";
  assert.deepEqual([status, /error="([^"]*)"/.exec(challenge)?.[1]], [expectedStatus, error], label);
  assert.match(challenge, /^Bearer \w+="[^"]*"(, \w+="[^"]*")*$/, label);
}

/** The id of a task that waits for more input. */
async function startTask(door, authorization) {
  const { body } = await door.call("send", { authorization, text: "wait" });
  const answer = JSON.parse(body);
  const result = answer.result ?? answer;
  assert.ok((result.task ?? result).id, body);
  return (result.task ?? result).id;
}

const isError = ({ status, body }) => status >= 400 || /"error"\s*:/.test(body);
const WAITING = /input.required/i;

for (const id of SDKS) {
  describe(id, () => {
    let sdk, files, agent, doors;
    let serveKeys = (response) => response.setHeader("content-type", "application/json").end(JSON.stringify(JWKS));
    const issuer = createServer((_, response) => serveKeys(response));

    before(async () => {
      await once(issuer.listen(0, "127.0.0.1"), "listening");
      ({ files } = lab.exportGuard({ sdk: id, ...POLICY, jwks: `http://127.0.0.1:${issuer.address().port}/jwks` }));
      sdk = await install(id);
      agent = await sdk.start({ files });
      doors = await interfacesOf(agent.url);
    });

    after(async () => {
      await agent?.stop();
      issuer.close();
      issuer.closeAllConnections();
    });

    test("every operation on every interface refuses a missing, forged or narrow token", async () => {
      const narrow = await bearer({ scope: "pay" });
      assert.ok(doors.length >= 2);
      for (const { name, operations, call } of doors) {
        for (const operation of operations) {
          const label = `${name} ${operation}`;
          const ask = (authorization) => call(operation, { authorization, id: ["send", "stream"].includes(operation) ? undefined : randomUUID() });
          assertChallenge(await ask(), 401, undefined, label);
          assertChallenge(await ask(forged), 401, "invalid_token", label);
          const answer = await ask(narrow);
          assertChallenge(answer, 403, "insufficient_scope", label);
          assert.ok(answer.headers["www-authenticate"].includes(`scope="${POLICY.scopes.join(" ")}"`), label);
        }
      }
      assert.deepEqual(agent.executions(), []);
    });

    test("only GET and HEAD of the Card's exact path are public", async () => {
      assert.equal((await send(agent.url, { path: CARD_PATH })).status, 200);
      assert.equal((await send(agent.url, { path: `${CARD_PATH}?v=1`, headers: { authorization: forged } })).status, 200);
      assert.notEqual((await send(agent.url, { method: "HEAD", path: CARD_PATH })).status, 401);
      for (const method of ["POST", "PUT", "PATCH", "DELETE", "OPTIONS"]) {
        assertChallenge(await send(agent.url, { method, path: CARD_PATH }), 401, undefined, method);
      }
      const near = [`${CARD_PATH}/`, `${CARD_PATH}x`, `${CARD_PATH}/../../tasks`, `/a2a/rest${CARD_PATH}`, `/tasks?${CARD_PATH}`];
      for (const path of [...near, CARD_PATH.toUpperCase(), "/.well-known/", "/", "/no-such-route"]) {
        assertChallenge(await send(agent.url, { path }), 401, undefined, path);
      }
    });

    test("the Authorization header is read as RFC 6750 says", async () => {
      const ask = (authorization) => doors[0].call("get", { authorization, id: randomUUID() });
      const token = alice.split(" ")[1];
      for (const scheme of ["Bearer ", "bearer ", "BEARER ", "Bearer  "]) assert.equal((await ask(scheme + token)).status, 200, scheme);
      for (const other of ["Basic YTpi", `DPoP ${token}`, `Bearer${token}`, token]) assertChallenge(await ask(other), 401, undefined, other);
      for (const bad of ["Bearer x", "Bearer a.b.c", "Bearer é", `${alice} x`, `${alice}, ${alice}`]) {
        assertChallenge(await ask(bad), 401, "invalid_token", bad);
      }
      assert.equal((await ask("Bearer")).status, 401);
      for (const pair of [[alice, forged], [forged, alice], [alice, alice]]) assertChallenge(await ask(pair), 400, "invalid_request");
      assertChallenge(await send(agent.url, { path: `/?access_token=${token}` }), 401, undefined);
    });

    test("the verifier's rules are in force", async () => {
      for (const changes of [{ iss: "https://other.example" }, { aud: "orders" }, { exp: 1 }, { token_use: "id" }, { cnf: { jkt: "x" } }]) {
        assertChallenge(await doors[0].call("send", { authorization: await bearer(changes) }), 401, "invalid_token", JSON.stringify(changes));
      }
    });

    test("the executor is told the caller and the scopes, on every interface", async () => {
      const authorization = await bearer({ scp: ["refund"] });
      const earlier = agent.executions().length;
      for (const { name, call } of doors) {
        for (const operation of ["send", "stream"]) {
          assert.match((await call(operation, { authorization })).body, /completed|submitted/i, `${name} ${operation}`);
        }
      }
      const seen = agent.executions().slice(earlier);
      assert.match(seen[0].caller, /id\.example.*alice/);
      assert.deepEqual(seen, Array(doors.length * 2).fill({ caller: seen[0].caller, scopes: [...POLICY.scopes, "refund"] }));
    });

    for (const [name, ownerClaims, otherClaims] of [
      ["another sub", {}, { sub: "bob" }],
      ["the same sub from another issuer", {}, { iss: POLICY.issuer[1] }],
      ["another token with no sub", { sub: undefined }, { sub: undefined }],
      ["another token with an empty sub", { sub: "" }, { sub: "" }],
    ]) {
      test(`${name} cannot reach a caller's task`, async () => {
        const [owner, other] = [await bearer(ownerClaims), await bearer(otherClaims)];
        for (const door of doors) {
          const task = await startTask(door, owner);
          const ask = (operation, authorization) => door.call(operation, { authorization, id: task });
          assert.ok(!isError(await doors[0].call("setPush", { authorization: owner, id: task })));
          const earlier = agent.executions().length;

          for (const operation of door.operations.filter((one) => one !== "extendedCard")) {
            const answer = await ask(operation, other);
            const label = `${door.name} ${operation}: ${answer.status} ${answer.body}`;
            assert.ok(![401, 403].includes(answer.status), label);
            assert.ok(operation === "list" ? !isError(answer) && !answer.body.includes(task) : isError(answer), label);
            assert.doesNotMatch(answer.body, /input.required|hooks\.example/i, label);
          }

          assert.equal(agent.executions().length, earlier, door.name);
          assert.match((await ask("get", owner)).body, WAITING, door.name);
          assert.match((await doors[0].call("listPush", { authorization: owner, id: task })).body, /hooks\.example/, door.name);
          if (door.operations.includes("list")) assert.ok((await ask("list", owner)).body.includes(task), door.name);
        }
      });
    }

    test("a caller continues and cancels its tasks with a newer token", async () => {
      const authorization = await bearer();
      for (const door of doors) {
        const [first, second] = [await startTask(door, alice), await startTask(door, alice)];
        const earlier = agent.executions().length;
        assert.ok(!isError(await door.call("send", { authorization, id: first })), door.name);
        assert.equal(agent.executions().length, earlier + 1, door.name);
        assert.match((await door.call("cancel", { authorization, id: second })).body, /cancell?ed/i, door.name);
      }
    });

    test("the Card declares the scheme and the scopes, in each version that it is served in", async () => {
      const current = await readCard(agent.url, "1.0");
      if (current.supportedInterfaces) {
        const [[name, { httpAuthSecurityScheme }]] = Object.entries(current.securitySchemes);
        assert.match(httpAuthSecurityScheme.scheme, /^bearer$/i);
        assert.deepEqual(current.securityRequirements, [{ schemes: { [name]: { list: POLICY.scopes } } }]);
      }
      const legacy = await readCard(agent.url, "0.3");
      const [[name, { type, scheme }]] = Object.entries(legacy.securitySchemes);
      assert.deepEqual([type, scheme.toLowerCase(), legacy.security], ["http", "bearer", [{ [name]: POLICY.scopes }]]);
      assert.match((await doors[0].call("extendedCard", { authorization: alice })).body, /refund/);
    });

    test("while keys are slow the Card is served, and when they fail the answer is 503", async (t) => {
      const fetched = new Promise((resolve) => (serveKeys = resolve));
      const cold = await sdk.start({ files });
      t.after(cold.stop);
      const [door] = await interfacesOf(cold.url);
      let isAnswered = false;
      const waiting = door.call("send", { authorization: alice }).finally(() => (isAnswered = true));
      const held = await Promise.race([fetched, waiting.then(() => assert.fail("no keys were fetched"))]);

      const started = performance.now();
      assert.equal((await send(cold.url, { path: CARD_PATH })).status, 200);
      assert.ok(!isAnswered && performance.now() - started < 2000, "the fetch held up another request");

      serveKeys = (response) => response.writeHead(500).end();
      serveKeys(held);
      const { status, headers } = await waiting;
      assert.deepEqual([status, headers["www-authenticate"], cold.executions()], [503, undefined, []]);
      assert.ok(!cold.output().includes(alice.split(".")[2]));
    });

    test("no token is logged", () => {
      assert.doesNotMatch(agent.output(), /eyJ[\w-]+\.eyJ/);
    });
  });
}
