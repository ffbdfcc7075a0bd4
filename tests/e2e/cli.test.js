// The built `trust-lab keys` and `check`, against mock agents on loopback that verify with jose.
// What each answer means is tested natively, in tests/probe.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { createLocalJWKSet, decodeJwt, importJWK, jwtVerify } from "jose";
import { load } from "../../dist/api.js";
import { CLI, trustLab } from "./command.js";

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

const NOT_FOUND = JSON.stringify({ jsonrpc: "2.0", id: 1, error: { code: -32001, message: "" } });
const OTHER_KINDS = ["token_use", "typ", "at_hash", "c_hash", "events", "cnf"];

/** An answer that verifies with jose, and makes the checks that jose leaves to its caller. */
const guard = (changes, keys = pinned) => async ({ token }) => {
  const { payload, protectedHeader } = await jwtVerify(token, keys, { ...RULES, ...changes }).catch(() => ({}));
  const isAccess = payload && ["JWT", "at+jwt"].includes(protectedHeader.typ) && !OTHER_KINDS.some((name) => name in payload);
  return isAccess ? [200, {}, NOT_FOUND] : [401, { "www-authenticate": "Bearer" }];
};

/** Starts an agent whose `answer` gives [status, headers, body] for each call. It has a Card. */
async function mock(t, answer, { card = {}, tls } = {}) {
  const requests = [];
  const listen = async (request, response) => {
    const { headers, url } = request;
    const body = await text(request);
    const seen = { url, token: headers.authorization?.slice("Bearer ".length), response, ...(body && JSON.parse(body)) };
    requests.push(seen);
    const served = {
      supportedInterfaces: [{ url: `${origin}/a2a`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
      securitySchemes: { b: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
      securityRequirements: [{ schemes: { b: {} } }],
      ...card,
    };
    const isCard = url === "/.well-known/agent-card.json";
    const [status, responseHeaders, content] = isCard ? [200, {}, JSON.stringify(served)] : await answer(seen);
    response.writeHead(status, responseHeaders).end(content);
  };
  const server = tls ? createTlsServer(tls, listen) : createServer(listen);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http${tls ? "s" : ""}://127.0.0.1:${server.address().port}`;
  t.after(() => server.close().closeAllConnections());
  return { url: `${origin}/a2a`, requests };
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

test("a failed keys leaves nothing behind", async () => {
  const dir = folder();
  symlinkSync("nowhere", join(dir, JWKS));
  assert.equal((await trustLab(dir, "keys")).status, 2);
  assert.equal((await trustLab(dir, "keys", "--dir", "new", "--algorithms", "none")).status, 2);
  assert.deepEqual(readdirSync(dir), [JWKS]);
});

test("a sound agent passes, with keys or with no set-up", async (t) => {
  const { url, requests } = await mock(t, guard());
  const { status, output } = await check(url);
  assert.equal(status, 0, output);
  assert.match(output, /^All 22 doors refuse.*25 of 25.*jku was not tested/s);
  assert.ok(requests.every(({ token }) => !token?.includes(".") || !output.includes(token)), "no token is printed");
  assert.ok(!output.includes("\u001b") && !output.includes("Request "), "no colour or progress in a pipe");
  assert.equal((await trustLab(folder(), "check", url)).status, 0);
});

test("a hole exits with 1, and --json has the same report", async (t) => {
  const { url } = await mock(t, guard({ audience: undefined }));
  const [plain, asJson] = await Promise.all([check(url), check(url, "--json")]);
  const { outcome, summary, findings, interfaces } = JSON.parse(asJson.output);
  assert.deepEqual([plain.status, asJson.status, outcome, findings[0].code], [1, 1, "failed", "bad_token_accepted"]);
  assert.equal(plain.output.split("\n")[0], summary);
  const wrong = interfaces[0].cases.filter(({ expect, decision }) => expect !== decision);
  assert.deepEqual(wrong.map(({ id }) => id), ["Q3", "no-aud"]);
});

test("saved keys of every public-key algorithm sign", async (t) => {
  const dir = folder();
  await trustLab(dir, "keys", "--algorithms", "RS256, RS384,RS512,PS256,PS384,PS512,EdDSA,Ed25519,ES256,ES384,ES512");
  const { url } = await mock(t, guard({ clockTolerance: 0 }, pinnedIn(dir)));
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

test("--scope and --claim shape the minted tokens", async (t) => {
  const { url, requests } = await mock(t, guard());
  await check(url, "--scope", "a", "--scope", "b", "--claim", "tenant=007", "--claim", 'roles=["x=y"]');
  const { scope, tenant, roles } = decodeJwt(requests.find(({ method }) => method).token);
  assert.deepEqual([scope, tenant, roles], ["a b", "007", ["x=y"]]);
});

test("a token file stands in for the keys", async (t) => {
  const dir = folder();
  const [{ token }] = (await load()).testKit({ ...NAMES, privateKeys: read(home, PRIVATE) }).cases;
  writeFileSync(join(dir, "token"), `\ufeffBearer ${token}\r\n`);
  const { status, output } = await trustLab(dir, "check", (await mock(t, guard())).url, "--token-file", "token");
  assert.equal(status, 0, output);
  assert.match(output, /the real token gets in/);
});

test("only the named origin is contacted, by redirect or by Card", async (t) => {
  const elsewhere = await mock(t, guard());
  const redirected = await check((await mock(t, () => [307, { location: elsewhere.url }])).url);
  assert.deepEqual([redirected.status, /redirect/.test(redirected.output)], [2, true]);
  const { host } = new URL(elsewhere.url);
  const supportedInterfaces = [elsewhere.url, `//${host}/a2a`, `${elsewhere.url}/..//${host}/a2a`].map((url) => ({ url }));
  const proxied = await check((await mock(t, guard(), { card: { supportedInterfaces } })).url);
  assert.deepEqual([proxied.status, /was not contacted/.test(proxied.output)], [0, true]);
  assert.deepEqual(elsewhere.requests, []);
});

test("a stream is read only to its first event", async (t) => {
  const { url } = await mock(t, (request) => {
    if (request.method !== "SendStreamingMessage") return guard()(request);
    request.response.writeHead(200, { "content-type": "text/event-stream" }).write(`: hello\n\ndata: ${NOT_FOUND}\r\n\r\n`);
    return new Promise(() => {});
  });
  assert.match((await check(url)).output, /^Anyone can send streaming messages/);
});

for (const [trouble, answer, message] of [
  ["a server error", () => [500], /broken \(HTTP 500\)/],
  ["a rate limit", () => [429], /HTTP 429, from a rate limiter/],
  ["a web page", () => [200, {}, "<html>\u001b[2J"], /not an A2A answer/],
  ["a plain 404", () => [404], /not an A2A answer/],
  ["hanging up", ({ response }) => new Promise(() => response.destroy()), /down or unreachable/],
  ["silence", () => new Promise(() => {}), /no answer in 1 s.*--timeout/s],
  ["a control character", () => [403, { "www-authenticate": 'Bearer error="\u009b2J"' }], /\\u009b2J/],
]) {
  test(`${trouble} is no decision`, async (t) => {
    const { status, output } = await check((await mock(t, answer)).url, "--timeout", trouble === "silence" ? "1" : "10");
    assert.equal(status, 2, output);
    assert.match(output, message);
    assert.ok(!output.includes("\u001b"));
  });
}

test("an untrusted certificate is named, with the way to trust it", async (t) => {
  const dir = folder();
  const request = "req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=mock -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", request.split(" "), { cwd: dir, stdio: "ignore" });
  const { url } = await mock(t, guard(), { tls: { key: read(dir, "key"), cert: read(dir, "cert") } });
  const untrusted = await check(url);
  assert.equal(untrusted.status, 2);
  assert.match(untrusted.output, /untrusted certificate.*NODE_EXTRA_CA_CERTS/s);
  process.env.NODE_EXTRA_CA_CERTS = join(dir, "cert");
  t.after(() => delete process.env.NODE_EXTRA_CA_CERTS);
  assert.equal((await check(url)).status, 0);
});

test("a closed pipe is no crash, and keeps the exit code", async (t) => {
  const child = spawn(process.execPath, [CLI, "check", (await mock(t, () => [200, {}, NOT_FOUND])).url]);
  child.stdout.destroy();
  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  assert.deepEqual([errors, status], ["", 1]);
});

test("misuse is named before anything is sent", async (t) => {
  const { url, requests } = await mock(t, guard());
  const swapped = folder();
  writeFileSync(join(swapped, PRIVATE), read(home, JWKS));
  for (const [run, message] of [
    [() => trustLab(home), /keys and check/],
    [() => trustLab(home, "check", url, "--issuer", "a"), /--issuer and --audience/],
    [() => trustLab(folder(), "keys", "--algorithms", "ES256K"), /ES256,/],
    [() => check(url.replace("http://", "")), /must start with/],
    [() => check(url.replace("//", "//me:pass@")), /user name or password/],
    [() => check(url, "--leeway", "30s"), /whole number/],
    [() => check(url, "--leeway", "86401"), /0 to 86400/],
    [() => check(url, "--lee", "3"), /--lee/],
    [() => check(url, "--claim", "tenant"), /NAME=VALUE/],
    [() => check(url, "--claim", "token_use=id"), /wrong_kind/],
    [() => check(url, "--token-file", JWKS, "--scope", "a"), /mints none/],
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
