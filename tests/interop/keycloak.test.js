// A real Keycloak's tokens, judged with its real JWKS by checkToken, the command and every export.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { decodeJwt } from "jose";
import { load } from "../../dist/api.js";
import { newHolder } from "./keycloak/holder.js";
import { AGENT, createRealm, SCOPE } from "./keycloak/realm.js";
import { startKeycloak } from "./keycloak/server.js";
import { install, LIBRARIES } from "./libraries/harness.js";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
/** The request that a proof is for. Nothing is sent there. */
const REQUEST = { method: "POST", url: "https://payments.example/a2a" };

const [holder, thief] = [await newHolder(), await newHolder()];

/** Keycloak runs only for as long as it takes to issue these. */
async function issueTokens() {
  const keycloak = await startKeycloak();
  try {
    const { issuer, jwks, tokenUrl, signIn, exchange } = await createRealm(keycloak);
    const session = await signIn(AGENT, "openid");
    const forGateway = (await signIn("assistant", "openid")).access_token;
    const dpop = await holder.prove({ method: "POST", url: tokenUrl });
    const tokens = {
      access: session.access_token,
      id: session.id_token,
      refresh: session.refresh_token,
      offline: (await signIn(AGENT, "offline_access")).refresh_token,
      scoped: (await signIn(AGENT, `openid ${SCOPE}`)).access_token,
      unmapped: (await signIn("unmapped", "openid")).access_token,
      forGateway,
      exchanged: (await exchange(forGateway)).access_token,
      bound: (await signIn(AGENT, `openid ${SCOPE}`, { dpop })).access_token,
    };
    return { issuer, jwks, tokens };
  } finally {
    await keycloak.stop();
  }
}

const { issuer, jwks, tokens } = await issueTokens();
const lab = await load();

const folder = mkdtempSync(join(tmpdir(), "trust-lab-keycloak-"));
after(() => rmSync(folder, { recursive: true }));
function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** For each policy, the reason that each token is refused as a plain bearer; null if it is not. */
const POLICIES = {
  "by default": {
    policy: {},
    reasons: {
      access: null,
      scoped: null,
      exchanged: null,
      id: "wrong_kind",
      refresh: "wrong_kind",
      offline: "wrong_kind",
      unmapped: "wrong_audience",
      forGateway: "wrong_audience",
      bound: "proof_required",
    },
  },
  "with a required scope": {
    policy: { scopes: [SCOPE] },
    reasons: { scoped: null, access: "insufficient_scope", exchanged: "insufficient_scope", bound: "proof_required" },
  },
  "taking ID tokens": {
    policy: { kind: "id" },
    reasons: { id: null, access: "wrong_kind", exchanged: "wrong_kind", refresh: "wrong_kind" },
  },
};

const checkToken = (token, settings) => lab.checkToken({ token, keys: jwks, issuer, audience: AGENT, ...settings });

function verify(token, { scopes = [], kind, proof, method, url } = {}) {
  const options = [
    ["--keys", saved("jwks.json", JSON.stringify(jwks))],
    ["--issuer", issuer],
    ["--audience", AGENT],
    ...scopes.map((scope) => ["--scope", scope]),
    kind ? ["--kind", kind] : [],
    proof ? ["--proof-file", saved("proof.txt", proof), "--method", method, "--url", url] : [],
  ];
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, "verify", ...options.flat(), "--json"], { input: token, encoding: "utf8" });
  assert.notEqual(status, 2, stdout + stderr);
  const result = JSON.parse(stdout);
  assert.equal(status, result.accepted ? 0 : 1);
  return result;
}

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));
const verdict = ({ accepted, reason }) => ({ accepted, reason });
const due = (reason) => ({ accepted: reason === null, reason });

/** Exported code tells a missing scope (403) from every other refusal (401). */
function outcomeDue(reason) {
  if (reason === null) return "accept";
  return reason === "insufficient_scope" ? "forbid" : "reject";
}

test("Keycloak's tokens are what these tests take them for", () => {
  const { id, unmapped, exchanged, bound, access } = mapValues(tokens, decodeJwt);
  assert.equal(id.aud, AGENT, "only its kind can refuse the ID token");
  assert.equal(unmapped.aud, "account");
  assert.deepEqual([exchanged.aud, exchanged.azp, exchanged.sub], [AGENT, "gateway", access.sub]);
  assert.equal(bound.cnf.jkt, holder.thumbprint);
  assert.ok(jwks.keys.some(({ use }) => use === "enc"), "the JWKS has a key that is not for signatures");
});

for (const [name, judge] of [["checkToken", checkToken], ["trust-lab verify", verify]]) {
  test(name, async (t) => {
    for (const [title, { policy, reasons }] of Object.entries(POLICIES)) {
      await t.test(title, () => {
        assert.deepEqual(mapValues(reasons, (_, token) => verdict(judge(tokens[token], policy))), mapValues(reasons, due));
      });
    }

    await t.test("the default audience is met with the real fix", () => {
      const { fix } = judge(tokens.unmapped).checks.find(({ status }) => status === "failed");
      assert.match(fix, /audience mapper/i);
    });

    const sent = { ...REQUEST, token: tokens.bound };
    await t.test("a bound token passes only with its holder's proof for this request", async () => {
      for (const [proof, reason] of [
        [await holder.prove(sent), null],
        [await thief.prove(sent), "bad_proof"],
        [await holder.prove({ ...sent, url: "https://orders.example/a2a" }), "bad_proof"],
        [await holder.prove({ ...sent, token: tokens.access }), "bad_proof"],
      ]) {
        assert.deepEqual(verdict(judge(tokens.bound, { ...REQUEST, proof, scopes: [SCOPE] })), due(reason));
      }
    });

    await t.test("a pasted request is one token and its proof", async () => {
      const { host, pathname } = new URL(REQUEST.url);
      for (const [prover, reason] of [[holder, null], [thief, "bad_proof"]]) {
        const headers = [`Authorization: DPoP ${tokens.bound}`, `DPoP: ${await prover.prove(sent)}`];
        const http = [`POST ${pathname} HTTP/1.1`, `Host: ${host}`, ...headers, "", ""].join("\r\n");
        const curl = `curl -X POST ${REQUEST.url} ${headers.map((header) => `-H '${header}'`).join(" ")}`;
        for (const text of [http, curl]) assert.deepEqual(verdict(judge(text)), due(reason), text);
      }
    });
  });
}

for (const library of LIBRARIES) {
  test(`the code exported for ${library}`, async (t) => {
    const harness = await install(library);
    for (const [title, { policy, reasons }] of Object.entries(POLICIES)) {
      await t.test(title, async () => {
        const settings = { issuer, audience: AGENT, algorithms: ["RS256"], jwks: "jwks.json", ...policy };
        await harness.build(lab.exportPolicy({ library, ...settings }).code);
        const names = Object.keys(reasons);
        const outcomes = await harness.outcomes(names.map((name) => tokens[name]), { jwks });
        assert.deepEqual(
          mapValues(reasons, (_, name) => outcomes[names.indexOf(name)]),
          mapValues(reasons, outcomeDue),
        );
      });
    }
  });
}
