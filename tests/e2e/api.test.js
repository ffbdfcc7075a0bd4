// The built API's contract: a misuse throws, and results have the types that api.d.ts declares.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { test } from "node:test";
import { shell, temporaryFolder } from "./folders.js";
import { check, lab } from "./issuer.js";

const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

test("a key left out keeps its opening value, and no call affects the next", () => {
  const opening = lab.run("tokens");
  const { policy, metrics } = lab.run("tokens", { audience: true, leeway: 30 });
  assert.deepEqual(policy, { ...opening.policy, audience: true, leeway: 30 });
  assert.deepEqual(metrics, { accepted: 3, rejected: 5, wronglyAccepted: 0, wronglyRejected: 0 });
  assert.deepEqual(lab.run("tokens", {}), opening);
});

test("checkToken gives the lesson's verdicts on the lesson's tokens", () => {
  const { rows, jwks, now } = lab.run("tokens", { audience: true, leeway: 30 });
  const question = { keys: jwks, issuer: "https://id.agents.example", audience: "payments", now };
  for (const { id, token, reason } of rows) {
    assert.equal(lab.checkToken({ ...question, token }).reason, reason, id);
  }
});

const MISUSES = {
  run: [
    [["token"], /"token" is not a lesson: use tokens, delegation, publication, card or call/],
    [["tokens", { leway: 1 }], /"leway".*leeway/],
    [["tokens", { keys: "any" }], /keys cannot be "any": use pinned or jku/],
    [["tokens", { audience: "false" }], /audience cannot be "false": use true or false/],
    ...[301, -1, 1.5, "30"].map((leeway) => [["tokens", { leeway }], /leeway cannot be.*0 to 300/]),
    [["tokens", { leeway: NaN }], /leeway cannot be NaN/],
    [["tokens", "leeway=30"], /A policy is an object/],
    [["call", {}, { version: 1 }], /needs the lesson tokens/],
  ],
  checkToken: [
    [["eyJ"], /Expected an object with token, keys/],
    [[{ aud: "payments" }], /"aud" is not a known key: use token, .*audience/],
    [[{ token: 1 }], /token must be text/],
    [[{ keys: true }], /keys must be text/],
    [[{ secret: Buffer.from("a") }], /secret cannot be of type Buffer/],
    [[{ issuer: true }], /issuer must be text, or false/],
    [[{ audience: [] }], /audience must be text, or false/],
    [[{ algorithms: ["none"] }], /"none" is not supported: use RS256, /],
    [[{ algorithms: [] }], /algorithms must be a list of names/],
    [[{ algorithms: new Set(["ES256"]) }], /algorithms cannot be of type Set/],
    ...[-1, 0.5, 86_401, "30"].map((leeway) => [[{ leeway }], /leeway must be whole seconds/]),
    [[{ now: 1_800_000_000_000 }], /now must be Unix seconds, not milliseconds/],
    [[{ now: new Date(0) }], /now cannot be of type Date/],
  ],
  checkEndpoint: [
    [["https://agent.example"], /Expected an object with url, addresses and allowlist/],
    [[{ address: [] }], /"address" is not a known key/],
    [[{ url: 1 }], /url must be text/],
    [[{ addresses: [1] }], /addresses must be a list of strings/],
    [[{ url: "https://agent.example", allowlist: ["*.example"] }], /\*\.example/],
  ],
};

for (const [name, misuses] of Object.entries(MISUSES)) {
  test(`a misuse of ${name} throws an Error that names it`, () => {
    for (const [args, message] of misuses) {
      assert.throws(() => lab[name](...args), (error) => error instanceof Error && message.test(error.message), String(message));
    }
  });
}

test("a bad token, key or URL is a result", () => {
  const { token } = lab.run("tokens").rows[0];
  assert.equal(check({ token: "?" }).reason, "malformed");
  assert.equal(check({ token, keys: "{" }).reason, "unreadable_keys");
  assert.equal(lab.checkEndpoint({ url: "https://" }).reason, "url_invalid");
});

test("results have the declared types, and no undeclared member", (t) => {
  const { rows, jwks } = lab.run("tokens");
  const results = [
    ["TokenRun", lab.run("tokens")],
    ["TokenResult", check({ token: rows[0].token, keys: jwks })],
    ["TokenResult", check({ token: "" })],
    ["TokenResult", check({ token: `${rows[0].token} ${rows[1].token}` })],
    ["EndpointResult", lab.checkEndpoint({ url: "https://agent.example", addresses: ["10.0.0.1"] })],
    ["EndpointResult", lab.checkEndpoint({ url: "" })],
    ["TestKit", lab.testKit({ issuer: "https://id.example", audience: "payments" })],
  ];
  const lines = [
    `import type * as api from ${JSON.stringify(inCheckout("dist/api.js"))};`,
    "declare const lab: api.Lab;",
    ...results.map(([type, result]) => `(${JSON.stringify(result)}) satisfies api.${type};`),
    ...["publication", "call"].map(
      (lesson) => `const ${lesson} = lab.run("${lesson}"); (${JSON.stringify(lab.run(lesson))}) satisfies typeof ${lesson};`,
    ),
  ];
  const folder = temporaryFolder(t, { "results.mts": lines.join("\n") });
  const tsc = { TSC: inCheckout("node_modules/.bin/tsc") };
  shell('"$TSC" --noEmit --strict --module nodenext results.mts', folder, tsc);
});
