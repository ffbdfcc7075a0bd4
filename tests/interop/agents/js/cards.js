// What the SDK makes of each Card in question.json. Its fetch is a stub.
import { createPrivateKey, createPublicKey } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { generateAgentCardSignature, verifyAgentCardSignature } from "@a2a-js/sdk";
import { ClientFactory, ClientFactoryOptions, DefaultAgentCardResolver } from "@a2a-js/sdk/client";

const { keys, jobs } = JSON.parse(readFileSync("question.json", "utf8"));
const succeeds = (promise) => promise.then(() => true, () => false);
const verify = verifyAgentCardSignature(async (kid) => createPublicKey(keys[kid].pem));
console.debug = () => {};

async function answer({ card, kid }) {
  const cardResolver = new DefaultAgentCardResolver({ fetchImpl: async () => new Response(card) });
  const factory = new ClientFactory({ ...ClientFactoryOptions.default, cardResolver });
  const sign = () => generateAgentCardSignature(createPrivateKey(keys[kid].pem), { alg: keys[kid].alg, kid, typ: "JOSE" });
  return {
    usable: await succeeds(factory.createFromUrl("https://agent.example")),
    verifies: await succeeds(verify(JSON.parse(card))),
    verifiesResolved: await succeeds(cardResolver.resolve("https://agent.example").then(verify)),
    signature: kid && (await sign()(JSON.parse(card)).then(({ signatures }) => signatures.at(-1), () => undefined)),
  };
}

writeFileSync("answers.json", JSON.stringify(await Promise.all(jobs.map(answer))));
