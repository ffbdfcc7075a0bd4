// The built `trust-lab` command, against mock agents on loopback that verify with jose.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { createLocalJWKSet, decodeJwt, EmbeddedJWK, importJWK, jwtVerify } from "jose";
import { load } from "../../dist/api.js";
import { casesMarked, trustLab } from "./command.js";

const [JWKS, PRIVATE] = ["trust-lab.jwks.json", "trust-lab.private.json"];
const NAMES = { issuer: "https://issuer.example", audience: "payments" };
const RULES = { ...NAMES, clockTolerance: 30, requiredClaims: ["exp"] };

const root = mkdtempSync(join(tmpdir(), "trust-lab-cli-"));
after(() => rmSync(root, { recursive: true }));
const folder = () => mkdtempSync(join(root, "case-"));
const read = (...path) => readFileSync(join(...path), "utf8");

const home = folder();
await trustLab(home, "keys");
const pinnedIn = (dir) => createLocalJWKSet(JSON.parse(read(dir, JWKS)));
const pinned = pinnedIn(home);
const check = (url, ...args) => trustLab(home, "check", url, "--issuer", NAMES.issuer, "--audience", NAMES.audience, ...args);

const rpcError = (code) => [200, {}, JSON.stringify({ jsonrpc: "2.0", id: 1, error: { code, message: "" } })];
/** What jose leaves to its caller. Each says whether a verified token may pass. */
const BEYOND_JOSE = {
  kind: ({ protectedHeader, payload }) =>
    ["JWT", "at+jwt"].includes(protectedHeader.typ) && !["token_use", "typ", "at_hash", "c_hash", "events"].some((name) => name in payload),
  possession: ({ payload }) => !payload.cnf,
};
const guard = (changes, keys = pinned, refusal = 401) => async ({ token }) => {
  const { kind, possession, ...rules } = { ...RULES, ...BEYOND_JOSE, ...changes };
  const verified = await jwtVerify(token, keys, rules).catch(() => null);
  return verified && kind(verified) && possession(verified) ? rpcError(-32001) : [refusal];
};
const SOUND = ["Q1", "Q6", "Q8", "valid-at+jwt"];
const OTHER_KINDS = ["id-use", "id-typ", "id-at-hash", "id-c-hash", "refresh-typ", "offline-typ", "logout-typ", "logout-header", "logout-events"];

/** Starts an agent whose `answer` gives [status, headers, body]. */
async function mock(t, answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { headers, url } = request;
    const seen = { url, token: headers.authorization.slice("Bearer ".length), version: headers["a2a-version"], ...(await json(request)) };
    requests.push(seen);
    const [status, responseHeaders, body] = await answer(seen);
    response.writeHead(status, responseHeaders).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/a2a`, requests };
}

test("keys are fresh, and only the owner reads the private ones", async () => {
  const dir = join(folder(), "new");
  assert.equal((await trustLab(root, "keys", "--dir", dir)).status, 0);
  assert.equal(statSync(join(dir, PRIVATE)).mode & 0o777, 0o600);
  const [key, ...others] = JSON.parse(read(dir, JWKS)).keys;
  assert.deepEqual([key.alg, key.d, others], ["ES256", undefined, []]);
  assert.notEqual(key.x, JSON.parse(read(home, JWKS)).keys[0].x);
});

test("keys overwrites neither file", async () => {
  for (const [kept, other] of [[JWKS, PRIVATE], [PRIVATE, JWKS]]) {
    const dir = folder();
    writeFileSync(join(dir, kept), "mine");
    const { status, output } = await trustLab(dir, "keys");
    assert.deepEqual([status, read(dir, kept), existsSync(join(dir, other))], [2, "mine", false]);
    assert.match(output, /already exists/);
  }
});

test("a sound agent passes, and is only asked for random tasks", async (t) => {
  const { url, requests } = await mock(t, guard());
  const { status, output } = await check(url);
  assert.equal(status, 0, output);
  assert.match(output, /25 of 25.*jku was not tested/s);
  assert.deepEqual(new Set(requests.map(({ url, method, version }) => `${url} ${method} ${version}`)), new Set(["/a2a GetTask 1.0"]));
  assert.equal(new Set(requests.map(({ params }) => params.id)).size, 25);
  assert.ok(requests.every(({ token }) => !output.includes(token)), "no token is printed");
});

test("saved keys of every public-key algorithm sign, and 403 is a refusal too", async (t) => {
  const dir = folder();
  await trustLab(dir, "keys", "--algorithms", "RS256, RS384,RS512,PS256,PS384,PS512,EdDSA,Ed25519,ES256,ES384,ES512");
  const { url } = await mock(t, guard({ clockTolerance: 0 }, pinnedIn(dir), 403));
  const { status, output } = await check(url, "--dir", dir, "--leeway", "0");
  assert.equal(status, 0, output);
  assert.match(output, /34 of 34/);
});

test("shared secrets sign, and only the owner reads their JWKS", async (t) => {
  const dir = folder();
  const written = await trustLab(dir, "keys", "--algorithms", "HS256,HS384,HS512");
  assert.match(written.output, /shared secret/);
  assert.equal(statSync(join(dir, JWKS)).mode & 0o777, 0o600);
  const { keys } = JSON.parse(read(dir, JWKS));
  const secretFor = ({ kid }) => importJWK(keys.find((key) => key.kid === kid));
  const { status, output } = await check((await mock(t, guard({}, secretFor))).url, "--dir", dir);
  assert.equal(status, 0, output);
  assert.match(output, /26 of 26/);
});

const embeddedFirst = (header, token) => (header.jwk ? EmbeddedJWK : pinned)(header, token);
for (const [hole, answer, failing, fix] of [
  ["no audience check", guard({ audience: undefined }), ["Q3", "no-aud"], /Fix: .*aud/],
  ["no issuer check", guard({ issuer: undefined }), ["wrong-issuer"], /Fix: .*iss/],
  ["optional exp", guard({ requiredClaims: [] }), ["no-exp"], /Fix: .*exp/],
  ["too much leeway", guard({ clockTolerance: 60 }), ["Q2"], /Fix: .*leeway/],
  ["no leeway", guard({ clockTolerance: 0 }), ["Q6"], /Fix: .*skew/],
  ["trust in an embedded key", guard({}, embeddedFirst), ["embedded-jwk"], /Fix: .*jwk/],
  ["no check of the kind", guard({ kind: () => true }), OTHER_KINDS, /Fix: .*token_use/],
  ["no check of cnf", guard({ possession: () => true }), ["bound-key", "bound-cert"], /Fix: .*cnf/],
  ["the wrong keys", () => [401], SOUND, /refusals prove nothing/],
]) {
  test(`${hole} fails on ${failing.join(", ")}`, async (t) => {
    const { status, output } = await check((await mock(t, answer)).url);
    assert.deepEqual([status, casesMarked("FAIL", output)], [1, failing], output);
    assert.match(output, fix);
  });
}

test("a slow agent gets tokens minted later", async (t) => {
  const { url, requests } = await mock(t, async (request) => {
    if (requests.length === 1) await setTimeout(2100);
    return guard()(request);
  });
  await check(url);
  const issuedAt = (index) => decodeJwt(requests[index].token).iat;
  assert.ok(issuedAt(7) >= issuedAt(0) + 2, "Q8 is newer than Q1");
});

test("an agent whose clock is off is told so", async (t) => {
  const { url } = await mock(t, () => [401, { date: new Date(Date.now() - 600_000).toUTCString() }]);
  assert.match((await check(url)).output, /clock is about 6\d\d s behind/);
});

for (const [trouble, answer, message] of [
  ["a server error", () => [500], /broken \(HTTP 500\)/],
  ["a web page", () => [200, {}, "<html>\u001b[2J"], /not an A2A answer/],
  ["a plain 404", () => [404], /not an A2A answer/],
  ["a huge answer", () => [200, {}, " ".repeat(1e6) + rpcError(-32001)[2]], /not an A2A answer/],
  ["another JSON-RPC error", () => rpcError(-32603), /error -32603/],
  ["silence", () => new Promise(() => {}), /no answer in 1 s/],
]) {
  test(`${trouble} is no decision`, async (t) => {
    const { status, output } = await check((await mock(t, answer)).url, "--timeout", trouble === "silence" ? "1" : "10");
    assert.deepEqual([status, casesMarked("ERROR", output), casesMarked("ok", output)], [2, ["Q1"], []], output);
    assert.match(output, message);
    assert.ok(!output.includes("\u001b"));
  });
}

test("an agent that hangs up is down", async (t) => {
  const server = createServer((request) => request.socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const { status, output } = await check(`http://127.0.0.1:${server.address().port}/`);
  assert.equal(status, 2);
  assert.match(output, /down or unreachable/);
});

test("crashing on a bad token is not refusing it", async (t) => {
  const { status, output } = await check((await mock(t, guard({}, pinned, 500))).url);
  assert.deepEqual([status, casesMarked("ok", output)], [2, SOUND], output);
});

test("a redirect is not followed", async (t) => {
  const elsewhere = await mock(t, guard());
  const { status, output } = await check((await mock(t, () => [307, { location: elsewhere.url }])).url);
  assert.deepEqual([status, elsewhere.requests], [2, []]);
  assert.match(output, /redirect/);
});

test("misuse is named before anything is sent", async (t) => {
  const { url, requests } = await mock(t, guard());
  const swapped = folder();
  writeFileSync(join(swapped, PRIVATE), read(home, JWKS));
  for (const [run, message] of [
    [() => trustLab(home), /keys and check/],
    [() => trustLab(home, "check", url), /--issuer and --audience/],
    [() => trustLab(folder(), "keys", "--algorithms", "ES256K"), /ES256,/],
    [() => check(url.replace("http://", "")), /must start with/],
    [() => check(url.replace("//", "//me:pass@")), /user name or password/],
    [() => check(url, "--leeway", "30s"), /whole number/],
    [() => check(url, "--leeway", "86401"), /0 to 86400/],
    [() => check(url, "--lee", "3"), /--lee/],
    [() => check(url, "--dir", folder()), /trust-lab keys/],
    [() => check(url, "--dir", swapped), /private keys/],
  ]) {
    const { status, output } = await run();
    assert.equal(status, 2, output);
    assert.match(output, message);
  }
  assert.deepEqual(requests, []);
});

test("testKit has defaults, fresh keys and no private part, and names a misuse", async () => {
  const lab = await load();
  const [kit, other] = [lab.testKit(NAMES), lab.testKit(NAMES)];
  assert.deepEqual([kit.algorithms, kit.leeway], [["ES256"], 30]);
  assert.ok(Math.abs(kit.now - Date.now() / 1000) < 600);
  assert.notDeepEqual(kit.jwks, other.jwks);
  assert.doesNotMatch(JSON.stringify(kit), /"(d|p|q|secret)":/);
  assert.throws(() => lab.testKit({ ...NAMES, algorithms: ["none"] }), /"none".*ES256/);
  assert.throws(() => lab.testKit({ ...NAMES, leway: 5 }), /"leway".*leeway/);
  assert.throws(() => lab.testKit({ issuer: "x" }), /audience/);
});
