// The Python, JavaScript and Go SDKs parse, sign and verify Cards, and `checkCard` predicts every answer.
import assert from "node:assert/strict";
import { createPublicKey, generateKeyPairSync } from "node:crypto";
import { before, test } from "node:test";
import { FlattenedSign, base64url } from "jose";
import { load } from "../../dist/api.js";
import { install } from "./agents/harness.js";
import { ATTACKS, card, seeded, slip } from "./cards/generate.js";

const SDKS = ["python", "js", "go"];
const COUNT = Number(process.env.CARDS ?? 1500);
const PAIRS = {
  ec: ["ES256", generateKeyPairSync("ec", { namedCurve: "P-256" })],
  rsa: ["RS256", generateKeyPairSync("rsa", { modulusLength: 2048 })],
  ed: ["EdDSA", generateKeyPairSync("ed25519")],
};
const entries = Object.entries(PAIRS);
const keys = Object.fromEntries(entries.map(([kid, [alg, { privateKey }]]) => [kid, { alg, pem: privateKey.export({ type: "pkcs8", format: "pem" }) }]));
const jwks = { keys: entries.map(([kid]) => ({ ...createPublicKey(keys[kid].pem).export({ format: "jwk" }), kid })) };

const lab = await load();
const sdks = {};
before(async () => {
  for (const id of SDKS) sdks[id] = await install(id);
});

const check = (card) => lab.checkCard({ card: JSON.stringify(card), keys: jwks });

/** For each job, every SDK's answer by its id. */
async function ask(jobs) {
  const question = { keys, jobs: jobs.map((job) => ({ ...job, card: JSON.stringify(job.card) })) };
  const answers = await Promise.all(SDKS.map((id) => sdks[id].readCards(question)));
  return jobs.map((_, index) => Object.fromEntries(SDKS.map((id, sdk) => [id, answers[sdk][index]])));
}

const signed = (card, signature) => ({ ...JSON.parse(JSON.stringify(card)), signatures: [signature] });
const verifiers = (answers) => SDKS.filter((id) => answers[id].verifies).join(" ");

async function assertPredicted(cards) {
  const answers = await ask(cards.map((card) => ({ card })));
  const misses = cards.flatMap((card, index) => {
    const predicted = check(card).sdks;
    const asked = SDKS.flatMap((id) => ["usable", "verifies"].map((question) => [id, question]));
    const missed = asked.filter(([id, question]) => predicted[id][question] !== answers[index][id][question]);
    return missed.map(([id, question]) => `${id} ${question} is ${answers[index][id][question]}: ${JSON.stringify(card)}`);
  });
  assert.deepEqual(misses.slice(0, 8), [], `${misses.length} answers were not predicted`);
  return answers;
}

test(`every answer on ${COUNT} seeded Cards is predicted, and no attack keeps a signature valid`, async (t) => {
  const random = seeded(Number(process.env.SEED ?? 8785));
  const jobs = Array.from({ length: COUNT }, () => {
    const made = card(random);
    while (random.chance(0.3)) slip(random, made);
    return { card: made, kid: random.pick(Object.keys(keys)) };
  });
  const cards = (await ask(jobs)).map((answers, index) => {
    const made = signed(jobs[index].card, answers[random.pick(SDKS)].signature ?? answers.go.signature);
    if (random.chance(0.25)) {
      random.pick(ATTACKS)(made);
      assert.notEqual(check(made).signature, "valid", JSON.stringify(made));
    } else if (random.chance(0.3)) slip(random, made);
    else if (random.chance(0.05)) delete made.signatures;
    return made;
  });
  const answers = await assertPredicted(cards);
  for (const id of SDKS) {
    for (const question of ["usable", "verifies"]) {
      const yes = answers.filter((answer) => answer[id][question]).length;
      t.diagnostic(`${id} ${question}: ${yes} of ${COUNT}`);
      assert.ok(yes > COUNT / 10 && yes < COUNT * 0.9, "the Cards should get both answers often");
    }
  }
});

test("a repaired Card with nothing left to decide, signed by any SDK, verifies in all", async (t) => {
  const random = seeded(2122);
  const results = Array.from({ length: COUNT }, () => {
    const made = card(random);
    while (random.chance(0.4)) slip(random, made);
    return lab.checkCard({ card: JSON.stringify(made) });
  });
  const done = results.filter(({ repaired, decisions }) => repaired && decisions.length === 0);
  const jobs = done.map(({ repaired }) => ({ card: JSON.parse(repaired), kid: "ec" }));
  t.diagnostic(`${jobs.length} repaired Cards`);
  assert.ok(jobs.length > COUNT / 10);
  const cards = (await ask(jobs)).flatMap((answers, index) => SDKS.map((id) => signed(jobs[index].card, answers[id].signature)));
  for (const [index, answers] of (await ask(cards.map((card) => ({ card })))).entries()) {
    const { valid, signature } = check(cards[index]);
    assert.deepEqual([verifiers(answers), valid, signature], ["python js go", true, "valid"], JSON.stringify(cards[index]));
  }
});

test("the lesson's Cards verify where its article says", async () => {
  const run = lab.run("card");
  const answers = await ask(run.rows.map(({ card }) => ({ card })));
  assert.equal(answers[4].go.resolves, true, "Go's resolver takes a Card without signatures");
  const bare = run.rows.map(({ card }) => ({ ...card, signatures: undefined }));
  // The SDKs sign the same Cards here with keys that they are given.
  const originals = [bare[0], bare[1], { ...bare[0], securityRequirements: [{ schemes: { bearer: { list: [] } } }] }];
  const [plain, withDefault, scopeless] = await ask(originals.map((card) => ({ card, kid: "ec" })));
  const cases = [
    [bare[0], plain.js, "python js go"],
    [bare[1], withDefault.js, "python js"],
    [bare[2], withDefault.go, "go"],
    [bare[3], plain.js, ""],
    [bare[6], plain.js, "python js"],
    [bare[7], plain.js, "js"],
    [bare[9], scopeless.python, "python js go"],
  ];
  const found = await assertPredicted(cases.map(([card, { signature }]) => signed(card, signature)));
  assert.deepEqual(found.map(verifiers), cases.map((one) => one[2]));
  // Its resolver rewrites security schemes into a form that its verifier then prunes.
  assert.equal(found[0].js.verifiesResolved, false);
});

test("what each SDK asks of a signature's header is predicted", async () => {
  const plain = { ...lab.run("card").rows[0].card, signatures: undefined };
  const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value);
  const payload = new TextEncoder().encode(JSON.stringify(plain, sorted));
  const sign = async (header, kid = header.kid) => {
    const jws = await new FlattenedSign(payload).setProtectedHeader(header).sign(PAIRS[kid][1].privateKey, { crit: { x: true } });
    return { protected: jws.protected, signature: jws.signature };
  };
  const usual = { alg: "ES256", kid: "ec", typ: "JOSE" };
  const good = await sign(usual);
  const signatures = [
    good,
    await sign({ ...usual, typ: undefined }),
    await sign({ ...usual, jku: "https://keys.example/jwks.json" }),
    await sign({ ...usual, crit: ["x"], x: 1 }),
    await sign({ ...usual, alg: "Ed25519", kid: "ed" }),
    await sign({ ...usual, kid: "rsa" }, "ec"),
    { ...good, header: { note: "unprotected" } },
    { ...good, header: { kid: "ec" } },
    { ...good, signature: `${good.signature}==` },
    { protected: base64url.encode(JSON.stringify({ ...usual, alg: "none" })), signature: "" },
  ];
  await assertPredicted([...signatures.map((one) => signed(plain, one)), { ...plain, signatures: [{ protected: "x", signature: "y" }, good] }]);
});
