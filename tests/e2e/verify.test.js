// `trust-lab verify`, as a user runs it.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { calculateJwkThumbprint } from "jose";
import { piped, trustLab } from "./command.js";
import { CLAIMS, PAIRS, POLICY, check, jwkOf, mint, proofFor } from "./issuer.js";

const cwd = mkdtempSync(join(tmpdir(), "trust-lab-verify-"));
after(() => rmSync(cwd, { recursive: true }));
const save = (name, text) => (writeFileSync(join(cwd, name), text), name);

const keys = JSON.stringify({ keys: [jwkOf(PAIRS.ES256.publicKey)] });
const KEYS = ["--keys", save("jwks.json", `\ufeff${keys}\r\n`)];
const NAMES = ["--issuer", POLICY.issuer, "--audience", POLICY.audience];
const NOW = ["--now", String(POLICY.now)];
const es256 = (changes) => mint({ alg: "ES256" }, { ...CLAIMS, ...changes });
const verify = (token, ...args) => piped(token, cwd, "verify", ...KEYS, ...NAMES, ...NOW, ...args);

test("it prints the verdict and every check, or checkToken's result", async () => {
  const token = `${await es256()}\n`;
  const { status, output } = await verify(token);
  assert.equal(status, 0, output);
  assert.match(output, /^Accepted\..*Not checked/);
  assert.equal(output.match(/^(passed|skipped) /gm).length, 10);
  assert.deepEqual(JSON.parse((await verify(token, "--json")).output), check({ token, keys }));

  const refused = await verify(await es256({ typ: "ID" }));
  assert.equal(refused.status, 1);
  assert.match(refused.output, /^Refused \(wrong_kind\).*^FAILED +kind .*Fix: Send the access_token/ms);
});

test("each setting of checkToken changes the verdict", async () => {
  const jkt = await calculateJwkThumbprint(jwkOf(PAIRS.ES256.publicKey));
  const bound = await es256({ cnf: { jkt } });
  const proof = ["--proof-file", save("proof", await proofFor(bound, "ES256")), "--method", "POST", "--url", "https://agent.example/a2a"];
  const secret = ["--secret-file", save("secret", `${PAIRS.HS256.privateKey.export().toString("hex")}\n`), "--secret-encoding", "hex"];
  const pem = save("rsa.pem", PAIRS.RS256.publicKey.export({ type: "spki", format: "pem" }));
  for (const [token, args, without] of [
    [await es256({ iss: "b" }), ["--issuer", "b"], 1],
    [await es256({ aud: "b" }), ["--audience", "b"], 1],
    [await es256({ aud: undefined, client_id: "payments" }), ["--audience-claim", "client_id"], 1],
    [await es256({ token_use: "id" }), ["--kind", "id"], 1],
    [await es256({ exp: POLICY.now - 45 }), ["--leeway", "60"], 1],
    [await es256({ exp: POLICY.now - 45 }), ["--now", "2027-01-15"], 1],
    [await es256({ scope: "a" }), ["--scope", "a", "--scope", "b"], 0],
    [await es256(), ["--algorithms", "RS256,ES384"], 0],
    [await mint({ alg: "RS256" }), ["--keys", pem], 1],
    [await mint({ alg: "HS256" }), secret, 1],
    [bound, proof, 1],
  ]) {
    const statuses = await Promise.all([verify(token), verify(token, ...args)]);
    assert.deepEqual(statuses.map(({ status }) => status), [without, 1 - without], args.join(" "));
  }
  const waived = await piped(await es256({ iss: "b" }), cwd, "verify", ...KEYS, ...NOW, "--any-issuer", "--any-audience");
  assert.equal(waived.status, 0);
});

test("what it cannot tell exits with 2, and never repeats a token", async () => {
  const token = await es256();
  for (const [input, args, words] of [
    [token, KEYS, /No issuer/],
    [token, NAMES, /No key is given/],
    ["", [...KEYS, ...NAMES], /no token/],
    [`Authorization: Bearer ***\nCookie: s=${token}`, [...KEYS, ...NAMES], /not judged in its place/],
    ["", [token], /on stdin/],
    [token, ["--keys", token], /cannot be read/],
    [token, ["--keys", "https://id.example/jwks"], /Nothing is fetched/],
    [token, [...KEYS, "--kind", "refresh"], /kind must be/],
    [token, [...KEYS, ...NAMES, "--any-issuer"], /not both/],
  ]) {
    const { status, output } = await piped(input, cwd, "verify", ...args);
    assert.equal(status, 2, output);
    assert.match(output, words);
    assert.ok(!output.includes(token));
  }
});

test("a token's control characters do not reach the terminal", async () => {
  const token = await es256({ aud: "\u001b[2J\u009b2J\u202e" });
  for (const args of [[], ["--json"]]) assert.match((await verify(token, ...args)).output, /\\u001b\[2J\\u009b2J\\u202e/);
});

test("endless input is refused at the limit", async () => {
  const { status, output } = await verify("A".repeat(2 ** 23));
  assert.deepEqual([status, /64 KiB/.test(output)], [1, true]);
});

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url)));
  assert.equal((await trustLab(cwd, "--version")).output, `${version}\n`);
});

test("of several tokens, none is printed", async () => {
  const response = JSON.stringify({ access_token: "Zk3p9QwL7vTn2XbR", id_token: await es256() });
  const { status, output } = await verify(response, "--json");
  assert.equal(status, 2);
  assert.deepEqual(JSON.parse(output).candidates, [{ name: "access_token" }, { name: "id_token" }]);
  assert.doesNotMatch(output, /Zk3p|eyJ/);
});
