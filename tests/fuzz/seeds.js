// Writes each fuzz target's first inputs, all from our own samples, into the folder given.
import { X509Certificate, generateKeyPairSync } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { card, seeded, slip } from "../interop/cards/generate.js";

const sample = (path) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url)));
const { jwks, tokens } = sample("src/lessons/tokens/minted.json");
const scenario = sample("src/lessons/tokens/scenario.json");
const certificates = Object.values(sample("tests/e2e/certificates.json"));

function keyForms([type, options, ...traditional]) {
  const { publicKey, privateKey } = generateKeyPairSync(type, options);
  const encodings = [[publicKey, "spki"], [privateKey, "pkcs8"]];
  encodings.push(...traditional.map((name) => [privateKey, name]));
  return [
    JSON.stringify(privateKey.export({ format: "jwk" })),
    ...encodings.flatMap(([key, type]) => ["pem", "der"].map((format) => key.export({ type, format }))),
  ];
}

const decoded = (token) =>
  token.split(".", 2).map((segment) => Buffer.from(segment, "base64url")).join("\n");

function seededCard(_, index) {
  const random = seeded(index + 1000);
  const made = card(random);
  while (random.chance(0.5)) slip(random, made);
  const header = Buffer.from('{"alg":"EdDSA","kid":"1"}').toString("base64url");
  return JSON.stringify({ ...made, signatures: index % 8 ? undefined : [{ protected: header, signature: "A".repeat(86) }] });
}

const seeds = {
  card: Array.from({ length: 200 }, seededCard),
  token: [
    ...tokens,
    ...tokens.map(decoded),
    `curl -H "Authorization: Bearer ${tokens[7].replace(/.{64}/g, "$&\\\r\n")}"`,
    JSON.stringify({ access_token: tokens[7], id_token: tokens[6] }),
    `https://app.example/#access_token=${tokens[7]}&state=1`,
  ],
  proof: [
    `{"alg":"EdDSA","typ":"dpop+jwt","jwk":@}
{"jti":"1","htm":"POST","htu":"https://agent.example/%7Ea","iat":1800000000,"ath":"x","exp":1}
https://agent.example:443/~a?b`,
    `POST /a2a HTTP/1.1\nHost: agent.example\nAuthorization: DPoP @\nDPoP: ${tokens[7]}`,
    `P=${tokens[6]}\ncurl -X POST -H 'Authorization: DPoP @' -H "DPoP: $P" https://agent.example/`,
    '{"method":"GET","url":"https://a.example","headers":[{"name":"DPoP","value":"@"}]}',
    ...certificates.map(({ certificate }) => certificate),
  ],
  key: [
    `// old: {"kty":"oct"}\n/* a */ {"data":${JSON.stringify(jwks).replaceAll('"', "'")}}`,
    JSON.stringify(jwks),
    ...certificates.flatMap(({ certificate }) => [certificate, new X509Certificate(certificate).raw]),
    '{"kty":"oct","k":"c2VjcmV0","use":"sig","key_ops":["verify"],"x5c":["MAA="]}',
    ...[
      ["rsa", { modulusLength: 2048 }, "pkcs1"],
      ["ec", { namedCurve: "P-256" }, "sec1"],
      ["ec", { namedCurve: "P-521" }],
      ["ed25519", {}],
    ].flatMap(keyForms),
  ],
  scenario: [
    JSON.stringify(scenario),
    ...scenario.requests.map((request) =>
      JSON.stringify({ ...scenario, requests: [{ ...request, algorithm: "ES256" }] }),
    ),
  ],
  link: [
    "#signature=decode&algorithms=header&keys=jku&audience=true&leeway=30",
    "?allowlist=agent.example,localhost%2C10.0.0.1&leeway=3e1",
  ],
  endpoint: [
    "https://agent.example:8443/a2a\n93.184.216.34, 2606:2800:220:1::1\n",
    "http://user:word@localhost/?a#b\n0x7f.1 [fe80::1%eth0]\nlocalhost,agent.example",
    "<https://[::ffff:10.0.0.1]/>\n\n",
  ],
};

for (const [target, inputs] of Object.entries(seeds)) {
  const folder = join(process.argv[2], target);
  mkdirSync(folder, { recursive: true });
  inputs.forEach((input, index) => writeFileSync(join(folder, `seed-${index}`), input));
}
