import { FlattenedSign, exportJWK, generateKeyPair } from "jose";
import { load } from "../../dist/api.js";
import { changeFigures, quantile } from "./stopwatch.js";

const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value);

/** Different Cards with `skills` skills each, as text, signed with ES256 or not. */
export async function makeCards(count, skills, isSigned) {
  const plain = { ...(await load()).run("card").rows[0].card, signatures: undefined };
  const { privateKey, publicKey } = await generateKeyPair("ES256");
  const make = async (_, index) => {
    const card = { ...plain, version: `1.0.${index}`, skills: Array.from({ length: skills }, (_, id) => ({ ...plain.skills[0], id: `skill-${id}` })) };
    const signing = new FlattenedSign(Buffer.from(JSON.stringify(card, sorted))).setProtectedHeader({ alg: "ES256", typ: "JOSE", kid: "1" });
    const { protected: header, signature } = await signing.sign(privateKey);
    return JSON.stringify({ ...card, signatures: isSigned ? [{ protected: header, signature }] : undefined });
  };
  return { keys: isSigned ? JSON.stringify({ ...(await exportJWK(publicKey)), kid: "1" }) : "", cards: await Promise.all(Array.from({ length: count }, make)) };
}

async function timeCalls({ keys, cards }) {
  const lab = await (await import("./api.js")).load();
  return cards.map((card) => {
    const start = performance.now();
    const { valid, message } = lab.checkCard({ card, keys });
    if (!valid) throw new Error(message);
    return performance.now() - start;
  });
}

async function timePastes({ shadowRoot }, { keys, cards }) {
  const put = (name, text) => window.timeChange(shadowRoot.querySelector(`textarea[name=${name}]`), text);
  await put("card", cards[0]);
  if (keys) await put("card-keys", keys);
  const samples = [];
  for (const card of cards.slice(1)) samples.push(await put("card", card));
  return samples;
}

export async function cards(bench) {
  const rows = {};
  for (const [count, skills, isSigned] of [[100, 5, false], [100, 5, true], [11, 900, true], [6, 9000, true]]) {
    const made = await makeCards(count, skills, isSigned);
    const [empty, workbench] = [await bench.open(), await bench.open("workbench")];
    rows[`${Math.round(made.cards[0].length / 1000)} kB, ${isSigned ? "ES256" : "unsigned"}`] = {
      checkCard: quantile(await empty.page.evaluate(timeCalls, made)),
      "paste to DOM": changeFigures(await workbench.page.locator("trust-lab").evaluate(timePastes, made)).median,
    };
    await Promise.all([empty.page.close(), workbench.page.close()]);
  }
  return { title: "Checking a Card, median ms", rows };
}
