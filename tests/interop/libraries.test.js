// The exported code, unedited, against each real library; and the table of what they decide.
// UPDATE_TABLE=1 writes src/export/libraries.json instead of comparing with it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { decodeJwt } from "jose";
import { load } from "../../dist/api.js";
import { install, LIBRARIES } from "./libraries/harness.js";
import { serveHttps, signer } from "./libraries/issuer.js";

const TABLE = new URL("../../src/export/libraries.json", import.meta.url);
const SIZES = ["256", "384", "512"];
const PUBLIC_KEY = [...["RS", "PS", "ES"].flatMap((family) => SIZES.map((size) => family + size)), "EdDSA", "Ed25519"];
const SECRET = SIZES.map((size) => `HS${size}`);
const AWKWARD = 'a"b\\c\\u0022\r\n\t$audience$ ${x} {0} */ `é\u2028😀';

const lab = await load();
const lesson = lab.run("tokens");
const { iss: issuer, aud } = decodeJwt(lesson.rows[0].token);
const [audience] = [aud].flat();
const { now } = lesson;
const POLICY = { issuer, audience, algorithms: ["RS256", "ES256"], leeway: 30 };
const kit = lab.testKit({ ...POLICY, now });

const exported = (library, policy) => lab.exportPolicy({ library, ...POLICY, jwks: "jwks.json", ...policy }).code;
const tokensOf = (rows) => rows.map(({ token }) => token);
const byId = (cases, values) => Object.fromEntries(cases.map(({ id }, index) => [id, values[index]]));

function offers(library, algorithm) {
  try {
    return Boolean(exported(library, { algorithms: [algorithm] }));
  } catch (error) {
    assert.match(error.message, new RegExp(`cannot verify ${algorithm}`));
    return false;
  }
}

async function assertDecidesKit(harness, { cases }, options) {
  const decisions = await harness.decide(tokensOf(cases), options);
  assert.deepEqual(byId(cases, decisions), byId(cases, cases.map(({ expect }) => expect)));
}

/** The library's row of the table. */
async function measure(harness) {
  const probe = await signer("RS256");
  const ages = Array.from({ length: 121 }, (_, age) => age);
  const expired = await Promise.all(ages.map((age) => probe.sign({ iss: issuer, aud, exp: now - age })));
  const jwks = { keys: [...lesson.jwks.keys, probe.jwk] };
  const decide = async (mode) => {
    const decisions = await harness.decide([...tokensOf(lesson.rows), ...expired], { jwks, now, mode, env: { AUDIENCE: audience } });
    const accepted = lesson.rows.filter((_, index) => decisions[index] === "accept").map(({ id }) => id);
    const forgiven = decisions.slice(lesson.rows.length);
    assert.equal(forgiven.lastIndexOf("accept") + 1, forgiven.indexOf("reject"), "the window has one edge");
    return { accepted: accepted.join(" "), firstRefusedAge: forgiven.indexOf("reject") };
  };
  const [byDefault, withCode] = [await decide("default"), await decide("exported")];
  // With a known leeway the edge shows how the boundary falls, and that gives the default leeway.
  const pastLeeway = withCode.firstRefusedAge - POLICY.leeway;
  assert.ok(pastLeeway === 0 || pastLeeway === 1, `the exported leeway is off by ${pastLeeway} s`);
  return {
    version: harness.version,
    given: harness.given,
    default: byDefault.accepted,
    exported: withCode.accepted,
    leeway: byDefault.firstRefusedAge - pastLeeway,
    boundary: pastLeeway === 1 ? "accept" : "reject",
  };
}

function writeTable(table) {
  const rows = Object.entries(table).map(([id, row]) => `"${id}":${JSON.stringify(row)}`);
  writeFileSync(TABLE, `{\n${rows.join(",\n")}\n}\n`);
}

for (const id of LIBRARIES) {
  test(id, async (t) => {
    const harness = await install(id);
    await harness.build(exported(id));

    await t.test("its row of the table is current", async () => {
      const row = await measure(harness);
      const table = JSON.parse(readFileSync(TABLE, "utf8"));
      if (process.env.UPDATE_TABLE) writeTable({ ...table, [id]: row });
      else assert.deepEqual(table[id], row, "The table is stale: run this file with UPDATE_TABLE=1.");
      assert.equal(row.exported, "Q1 Q6 Q8");
    });

    await t.test("the exported code decides the kit", () => assertDecidesKit(harness, kit, kit));

    await t.test("the gaps that the code closes are real", async () => {
      const decide = async (env) => byId(kit.cases, await harness.decide(tokensOf(kit.cases), { ...kit, mode: "default", env }));
      const decisions = await decide({ AUDIENCE: audience });
      const gaps = ["no-exp", "no-aud", "not-yet-valid"].filter((gap) => decisions[gap] === "accept");
      const known = { pyjwt: ["no-exp"], jsonwebtoken: ["no-aud", "not-yet-valid"] };
      assert.deepEqual(gaps, known[id] ?? ["no-exp", "no-aud"]);
      const insists = (await decide({})).Q1 === "reject";
      assert.equal(insists, harness.given.includes("audience"), "it is given an audience only if it insists");
    });

    await t.test("awkward values stay in their literals, at no leeway", async () => {
      const policy = { issuer: `i${AWKWARD}`, audience: [`a${AWKWARD}`, "second"], scopes: ["$issuers$", "${x}*/`"], algorithms: [offers(id, "EdDSA") ? "EdDSA" : "ES256"], leeway: 0 };
      const jwksFile = 'the "pinned" \\keys.json';
      await harness.build(exported(id, { ...policy, jwks: jwksFile }));
      const awkward = lab.testKit({ ...policy, now });
      await assertDecidesKit(harness, awkward, { ...awkward, jwksFile });
    });

    await t.test("every algorithm on offer verifies, and only when listed", async () => {
      for (const family of [PUBLIC_KEY, SECRET]) {
        const algorithms = family.filter((algorithm) => offers(id, algorithm));
        if (algorithms.length === 0) continue;
        const signers = await Promise.all(algorithms.map(signer));
        const tokens = await Promise.all(signers.map(({ sign }) => sign({ iss: issuer, aud: ["other", audience], exp: now + 60 }, { typ: "at+jwt" })));
        const options = { jwks: { keys: signers.map(({ jwk }) => jwk) }, now };
        for (const listed of [algorithms, algorithms.slice(0, 1)]) {
          await harness.build(exported(id, { algorithms: listed }));
          const decisions = await harness.decide(tokens, options);
          assert.deepEqual(algorithms.filter((_, index) => decisions[index] === "accept"), listed);
        }
      }
    });

    await t.test("keys pinned by https URL, on the real clock", async (t) => {
      const documents = {};
      const { origin, trust: env, close } = await serveHttps(documents);
      t.after(close);
      const policy = { ...POLICY, issuer: origin, algorithms: ["ES256"] };
      await harness.build(exported(id, { ...policy, jwks: `${origin}/jwks` }));
      const live = lab.testKit(policy);
      documents["/jwks"] = live.jwks;
      await assertDecidesKit(harness, live, { env });

      if (id !== "spring") return;
      documents["/.well-known/openid-configuration"] = { issuer: origin, jwks_uri: `${origin}/jwks` };
      const discovered = byId(live.cases, await harness.decide(tokensOf(live.cases), { mode: "discovery", env: { ...env, ISSUER: origin } }));
      assert.deepEqual([discovered.Q3, discovered["wrong-issuer"]], ["accept", "reject"], "JwtDecoders checks no audience");
    });
  });
}
