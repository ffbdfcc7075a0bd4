// The npm package, as installed from its tarball.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertWorksInNode, installPacked } from "./consumer.js";
import { shell, writeFiles } from "./folders.js";
import { ROOT } from "./harness.js";
import { scenarioOf } from "./probes.js";
import { load } from "../../dist/api.js";

const BUILT = `api.d.ts api.js app.js cli.js element.d.ts element.js embed index.html scenario.schema.json
  standalone.html trust-lab.js trust_lab_bg.wasm`.split(/\s+/);
const lab = await load();

test("the installed package", async (t) => {
  const folder = installPacked(t);
  const installed = join(folder, "node_modules/agent-trust-lab");

  await t.test("has the built files, and neither dependencies nor install-time scripts", () => {
    assert.deepEqual(readdirSync(join(installed, "dist")).sort(), BUILT);
    const { scripts, dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    assert.deepEqual([Object.keys(scripts), dependencies], [["prepare"], undefined]);
  });

  await t.test("runs a lesson in Node", () => assertWorksInNode(folder));

  await t.test("has types that fit what the wasm takes and returns, and refuse misuse", () => {
    const expected = { issuer: "https://id.example", audience: "orders", now: 1_800_000_000 };
    const kit = lab.testKit(expected);
    const check = (token) => lab.checkToken({ ...expected, token, keys: JSON.stringify(kit.jwks) });
    const tokens = kit.cases.map(({ token }) => token);
    const results = {
      TokenRun: [lab.run("tokens"), lab.run("tokens", {}, scenarioOf(2))],
      PublicationRun: [lab.run("publication")],
      DelegationRun: [lab.run("delegation")],
      CardRun: [lab.run("card")],
      CardResult: ["", ...lab.run("card").rows.map(({ card }) => card)].map((card) => lab.checkCard({ card })),
      CallRun: [lab.run("call")],
      TokenResult: [...tokens, tokens.join(" "), "opaque"].map(check),
      EndpointResult: ["https://agent.example", "ftp://x"].map((url) => lab.checkEndpoint({ url, addresses: ["10.0.0.1"] })),
      TestKit: [kit],
      Scenario: [scenarioOf(2)],
    };
    const literals = Object.entries(results).map(([type, values]) => `(${JSON.stringify(values)}) satisfies api.${type}[];`);
    writeFiles(folder, {
      "use.ts": `import * as api from "agent-trust-lab";
        import "agent-trust-lab/element.js";
        const lab = await api.load();
        lab.run("tokens", { leeway: 30 }).rows[0].token satisfies string;
        document.querySelector("trust-lab")?.addEventListener("trustlab:change", (event) => event.detail.metrics);
        // @ts-expect-error: a key of another lesson
        lab.run("call", { leeway: 30 });
        // @ts-expect-error: only false waives a check
        lab.checkToken({ token: "", audience: true });
        ${literals.join("\n")}`,
    });
    shell('"$ROOT/node_modules/.bin/tsc" --noEmit --strict --module nodenext --target es2022 use.ts', folder, { ROOT });
  });
});

test("a value that JSON cannot hold is a misuse, never a default", () => {
  const misuses = [NaN, Infinity, 30n, new Date(), new Set(["ES256"]), () => 30, Symbol()];
  for (const value of misuses) {
    assert.throws(() => lab.run("tokens", { leeway: value }), /leeway cannot be/);
    assert.throws(() => lab.checkToken({ token: "a.b.c", now: value }), /now cannot be/);
  }
  assert.throws(() => lab.run("tokens", new Map([["audience", true]])), /The policy cannot be of type Map/);
  assert.throws(() => lab.checkToken({ token: "a.b.c", algorithms: [undefined] }), /Item 0 .* cannot be undefined/);
  assert.deepEqual(lab.run("tokens", { leeway: undefined }), lab.run("tokens"));
});

test("half a surrogate pair in a token is a bad token, not a misuse", () => {
  assert.equal(lab.checkToken({ token: "\ud800" }).reason, "malformed");
});
