// Each library's exported code, unedited, against checkToken on the same tokens and keys.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../dist/api.js";
import { NOW, SUITES } from "./libraries/cases.js";
import { install, LIBRARIES } from "./libraries/harness.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const DIFFERENCES = JSON.parse(read("src/export/differences.json"));
const OPPOSITE = { accept: "reject", reject: "accept" };
const CASES = Object.values(SUITES).flatMap(({ runs }) => runs.flatMap(([, cases]) => cases));

const lab = await load();
const labelled = (cases, outcomes) => cases.map(([name], index) => `${name}: ${outcomes[index]}`);

function onThePage(token, keys, policy) {
  const { accepted, reason } = lab.checkToken({ algorithms: ["ES256"], ...policy, token, keys: { keys }, now: NOW });
  if (accepted) return "accept";
  return reason === "insufficient_scope" ? "forbid" : "reject";
}

test(`checkToken gives each of the ${CASES.length} cases its outcome`, () => {
  for (const { policy, runs } of Object.values(SUITES)) {
    for (const [keys, cases] of runs) {
      const found = cases.map(([, , token]) => onThePage(token, keys, policy));
      assert.deepEqual(labelled(cases, found), labelled(cases, cases.map(([, outcome]) => outcome)));
    }
  }
});

test("each difference has a case, and a row in the docs that names its libraries", () => {
  assert.deepEqual(new Set(CASES.flatMap(([, , , id]) => id ?? [])), new Set(Object.keys(DIFFERENCES)));
  const rows = read("docs/take-home.md").matchAll(/^\| `([a-z-]+)` \|.+\| (?:accepts|refuses) \| (.+) \|$/gm);
  const documented = [...rows].map(([, id, names]) => [id, names === "all" ? LIBRARIES : names.split(", ")]);
  assert.deepEqual(Object.fromEntries(documented), DIFFERENCES);
});

for (const library of LIBRARIES) {
  test(library, async (t) => {
    const harness = await install(library);
    for (const [name, { policy, runs, without }] of Object.entries(SUITES)) {
      if (without?.includes(library)) continue;
      await t.test(name, async () => {
        await harness.build(lab.exportPolicy({ library, ...policy, jwks: "jwks.json" }).code);
        for (const [keys, cases] of runs) {
          const due = cases.map(([, , token, difference]) => {
            const outcome = onThePage(token, keys, policy);
            return DIFFERENCES[difference]?.includes(library) ? OPPOSITE[outcome] : outcome;
          });
          const found = await harness.outcomes(cases.map(([, , token]) => token), { jwks: { keys }, now: NOW });
          assert.deepEqual(labelled(cases, found), labelled(cases, due));
        }
      });
    }
  });
}
