// The cases on which the exported code is held to checkToken, in suites of one policy each.
//
// A case is [name, outcome, token, difference]. The outcome is checkToken's. A difference is an
// id in src/export/differences.json, which lists the libraries that give the opposite.
import { base64url, forge, makeKey } from "./forge.js";

export const NOW = 1_800_000_000;
const [ISSUER, SECOND_ISSUER] = ["https://login.example/tenant/v2.0", "https://sts.example/tenant/"];
const NAMES = { issuer: [ISSUER, SECOND_ISSUER], audience: ["payments", "api://payments"] };
const CLAIMS = { iss: ISSUER, aud: "payments", sub: "agent", exp: NOW + 300, scope: "read pay:write" };

const [ec, otherEc, stranger, p384, rsa, weakRsa, largeRsa, ed] = ["P-256", "P-256", "P-256", "P-384", 2048, 2047, 4104, "Ed25519"].map(makeKey);
const [secret, shortSecret] = [32, 31].map((bytes) => makeKey({ bytes }));

const named = (kid, { jwk }, members) => ({ ...jwk, kid, ...members });
const signed = (key, alg, kid, options) => forge(key, { alg, kid }, CLAIMS, options);
/** An ordinary token with these changes. `undefined` takes a member out. */
const token = (claims, header) => forge(ec, { alg: "ES256", kid: "ec", ...header }, { ...CLAIMS, ...claims });
const withText = (members) => forge(ec, { alg: "ES256", kid: "ec" }, JSON.stringify(CLAIMS).replace("{", `{${members},`));
const good = token();
const [head, body, signature] = good.split(".");
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

const FORMAT = [
  ["ordinary", "accept", good],
  ["empty", "reject", ""],
  ["opaque", "reject", "2YotnFZFEjr1zCsicMWpAA"],
  ["two segments", "reject", `${head}.${body}`],
  ["five segments", "reject", `${base64url('{"alg":"dir","enc":"A128GCM"}')}..AAAA.AAAA.AAAA`],
  ["header is null", "reject", `${base64url("null")}.${body}.${signature}`],
  ["claims are a list", "reject", forge(ec, { alg: "ES256", kid: "ec" }, "[]")],
  ["claims are null", "reject", forge(ec, { alg: "ES256", kid: "ec" }, "null")],
  ["padded", "reject", `${good}==`],
  ["stray character in the signature", "reject", `${good.slice(0, -9)}*${good.slice(-9)}`],
  ["edited", "reject", `${head}.${base64url(JSON.stringify({ ...CLAIMS, sub: "admin" }))}.${signature}`],
  ["signature stripped", "reject", `${head}.${body}.`],
  ["signature of zeros", "reject", `${head}.${body}.${base64url(Buffer.alloc(64))}`],
  ["alg none", "reject", `${base64url('{"alg":"none"}')}.${body}.`],
  ["alg is a list", "reject", forge(ec, { alg: ["ES256"], kid: "ec" }, CLAIMS, { alg: "ES256" })],
  ["alg not listed", "reject", signed(rsa, "RS384", "rsa")],
  ["public key as a secret", "reject", signed({ secret: rsa.publicKey.export({ type: "spki", format: "pem" }) }, "HS256", "rsa")],
  ["unknown crit", "reject", token({}, { crit: ["x"], x: 1 })],
  ["crit names b64", "reject", token({}, { crit: ["b64"], b64: true })],
  ["empty crit", "reject", token({}, { crit: [] })],
  ["b64 false", "reject", token({}, { b64: false })],
  ["kid is a number", "reject", token({}, { kid: 7 })],
  ["unknown header member", "accept", token({}, { x: { y: 1 } })],
  ["x5t#S256 that the key lacks", "accept", token({}, { "x5t#S256": base64url(Buffer.alloc(32)) })],
  ["crit is null", "reject", token({}, { crit: null }), "null-header"],
  ["kid is null", "reject", token({}, { kid: null }), "null-header"],
  ["typ is a number", "accept", token({}, { typ: 1 }), "header-type"],
  ["duplicate claim", "reject", withText('"scope":"none"'), "duplicate"],
  ["half a surrogate pair", "reject", withText('"name":"\\ud800"'), "surrogate"],
  ["claims nested 70 deep", "reject", withText(`"x":${"[".repeat(70)}${"]".repeat(70)}`), "depth"],
  ["unused bits set", "reject", good.slice(0, -1) + ALPHABET[ALPHABET.indexOf(good.at(-1)) + 1], "unused-bits"],
];

const KIND = [
  ...["JWT", "JOSE", "at+jwt", "application/at+jwt", "Application/AT+JWT", "anything"].map((typ) => [`typ ${typ}`, "accept", token({}, { typ })]),
  ...["id_token+jwt", "dpop+jwt", "application/Logout+JWT", "text/at+jwt"].map((typ) => [`typ ${typ}`, "reject", token({}, { typ })]),
  ["token_use access", "accept", token({ token_use: "access" })],
  ...["id", "Access", null, ["access"]].map((use) => [`token_use ${JSON.stringify(use)}`, "reject", token({ token_use: use })]),
  ...["Bearer", "DPoP", "other", ["ID"]].map((typ) => [`claim typ ${JSON.stringify(typ)}`, "accept", token({ typ })]),
  ...["ID", "id", "Refresh", "Offline", "Logout"].map((typ) => [`claim typ "${typ}"`, "reject", token({ typ })]),
  ...["at_hash", "c_hash", "events", "cnf"].map((name) => [`${name} is null`, "reject", token({ [name]: null })]),
  ["at+jwt with at_hash", "reject", token({ at_hash: "x" }, { typ: "at+jwt" })],
  ["nonce", "accept", token({ nonce: "n" })],
  ["bound to a DPoP key", "reject", token({ cnf: { jkt: base64url(Buffer.alloc(32)) } })],
  ["bound to a certificate", "reject", token({ cnf: { "x5t#S256": base64url(Buffer.alloc(32)) } })],
];

const NAMING = [
  ["second issuer", "accept", token({ iss: SECOND_ISSUER })],
  ["issuer without its slash", "reject", token({ iss: SECOND_ISSUER.slice(0, -1) })],
  ["issuer's scheme in capitals", "reject", token({ iss: ISSUER.replace("https", "HTTPS") })],
  ["issuer in a list", "reject", token({ iss: [ISSUER] })],
  ["no issuer", "reject", token({ iss: undefined })],
  ["second audience", "accept", token({ aud: "api://payments" })],
  ["audience among others", "accept", token({ aud: ["account", "payments"] })],
  ["part of the audience", "reject", token({ aud: "pay" })],
  ["audiences in one string", "reject", token({ aud: "account payments" })],
  ["empty list of audiences", "reject", token({ aud: [] })],
  ["audience is null", "reject", token({ aud: null })],
  ["only client_id", "reject", token({ aud: undefined, client_id: "payments" })],
  ["audience beside a number", "accept", token({ aud: [7, "payments"] }), "aud-type"],
  ["sub is a number", "accept", token({ sub: 7 })],
  ["sub is an object", "accept", token({ sub: { id: 7 } }), "sub-type"],
  ["jti is a number", "accept", token({ jti: 7 }), "jti-type"],
];

const TIME = [
  ["no exp", "reject", token({ exp: undefined })],
  ["expired inside the leeway", "accept", token({ exp: NOW - 29 })],
  ["expired past the leeway", "reject", token({ exp: NOW - 31 })],
  ["nbf inside the leeway", "accept", token({ nbf: NOW + 29 })],
  ["nbf past the leeway", "reject", token({ nbf: NOW + 31 })],
  ["iat ahead", "accept", token({ iat: NOW + 200 })],
  ["exp with a fraction", "accept", token({ exp: NOW + 60.5 })],
  ["exp at the end of 9999", "accept", token({ exp: 253402300799 })],
  ["exp past 9999", "reject", token({ exp: 253402300800 })],
  ["exp that overflows to a valid date", "reject", token({ exp: Math.round(2 ** 64 / 1000) + NOW + 300 })],
  ["exp is zero", "reject", token({ exp: 0 })],
  ...["exp", "nbf", "iat"].flatMap((name) => [
    [`${name} in milliseconds`, "reject", token({ [name]: NOW * 1000 })],
    [`${name} as text`, "reject", token({ [name]: `${NOW}` })],
    [`${name} is null`, "reject", token({ [name]: null })],
    [`${name} is true`, "reject", token({ [name]: true })],
  ]),
  ["expired by exactly the leeway", "accept", token({ exp: NOW - 30 }), "exp-edge"],
  ["nbf ahead by exactly the leeway", "accept", token({ nbf: NOW + 30 }), "nbf-edge"],
  ["iat after exp", "accept", token({ iat: NOW + 400 }), "iat-after-exp"],
  ["nbf before 1970", "accept", token({ nbf: -1 }), "negative-nbf"],
];

const SCOPE = [
  ["scopes among others", "accept", token({ scope: "openid pay:write  read" })],
  ["scope as a list", "accept", token({ scope: ["read", 7, null, "pay:write"] })],
  ["scp as a string", "accept", token({ scope: undefined, scp: "read pay:write" })],
  ["one in scope, one in scp", "accept", token({ scope: "read", scp: ["pay:write"] })],
  ["one scope missing", "forbid", token({ scope: "read" })],
  ["no scope", "forbid", token({ scope: undefined })],
  ["scope in capitals", "forbid", token({ scope: "READ pay:write" })],
  ["longer scope", "forbid", token({ scope: "read pay:write:own" })],
  ["scopes parted by a tab", "forbid", token({ scope: "read\tpay:write" })],
  ["scopes in one item", "forbid", token({ scope: ["read pay:write"] })],
  ["scopes in a nested list", "forbid", token({ scope: [["read", "pay:write"]] })],
  ["scopes as an object's names", "forbid", token({ scope: { read: true, "pay:write": true } })],
  ["no scope, and expired", "reject", token({ scope: undefined, exp: NOW - 99 })],
  ["no scope, and bound", "reject", token({ scope: undefined, cnf: {} })],
];

const hexThumbprint = base64url("0123456789ABCDEF0123456789ABCDEF01234567");
const UNUSABLE = [
  { kty: "AKP", alg: "ML-DSA-44", kid: "future", pub: "AAAA" },
  { kty: "EC", crv: "brainpoolP256r1", kid: "curve", x: "AAAA", y: "AAAA" },
  { kty: "RSA", kid: "broken" },
  { ...ec.jwk, kid: "off-curve", y: otherEc.jwk.y },
];

/** What real issuers publish beside the key "ec", which has to keep working. */
export const UNTIDY_KEYS = [...UNUSABLE, named("thumbprint", rsa, { x5t: hexThumbprint })];

const KEYS = [
  ...UNTIDY_KEYS,
  named("p384", p384),
  named("other", otherEc),
  named("ec", ec, { alg: "ES256", use: "sig" }),
  named("rsa", rsa),
  named("rs-only", rsa, { alg: "RS256" }),
  named("oaep", rsa, { alg: "RSA-OAEP" }),
  named("enc", rsa, { use: "enc" }),
  named("svid", rsa, { use: "jwt-svid" }),
  named("verifies", rsa, { key_ops: ["verify"] }),
  named("encrypts", rsa, { key_ops: ["encrypt"] }),
  named("twice", rsa, { use: "enc" }),
  named("twice", otherEc),
  named("twice", ec),
  named("weak", weakRsa),
  named("large", largeRsa),
  named("private", { jwk: otherEc.privateKey.export({ format: "jwk" }) }),
];

const KEY_CHOICE = [
  ["RS256", "accept", signed(rsa, "RS256", "rsa")],
  ["PS256 with a key that has no alg", "accept", signed(rsa, "PS256", "rsa")],
  ["PS256 with a key for RS256", "reject", signed(rsa, "PS256", "rs-only")],
  ["PS256 with a short salt", "reject", signed(rsa, "PS256", "rsa", { saltLength: 20 })],
  ["no kid", "accept", signed(ec, "ES256")],
  ["no kid, and a stranger's key", "reject", signed(stranger, "ES256")],
  ["unknown kid", "reject", signed(ec, "ES256", "unknown")],
  ["empty kid", "reject", signed(ec, "ES256", "")],
  ["another key's kid", "reject", signed(ec, "ES256", "other")],
  ["kid of another type of key", "reject", signed(ec, "ES256", "rsa")],
  ["kid of another curve", "reject", signed(p384, "ES256", "p384")],
  ["kid that three keys share", "accept", signed(ec, "ES256", "twice")],
  ["key in the header", "reject", forge(stranger, { alg: "ES256", jwk: stranger.jwk }, CLAIMS)],
  ...["thumbprint", "svid", "verifies"].map((kid) => [`key "${kid}"`, "accept", signed(rsa, "RS256", kid)]),
  ...["enc", "encrypts", "oaep", "broken", "twice"].map((kid) => [`key "${kid}"`, "reject", signed(rsa, "RS256", kid)]),
  ["key off its curve", "reject", signed(ec, "ES256", "off-curve")],
  ["key with its private half", "accept", signed(otherEc, "ES256", "private")],
  ["RSA of 2,047 bits", "reject", signed(weakRsa, "RS256", "weak")],
  ["RSA of 4,104 bits", "accept", signed(largeRsa, "RS256", "large")],
];

const manyKeys = Array.from({ length: 8 }, (_, index) => named(`key-${index}`, makeKey("P-256")));
const identity = Buffer.from([1, ...Array(31).fill(0)]);
const byAnyone = signed(ed, "EdDSA", "identity").replace(/[^.]+$/, base64url(Buffer.concat([identity, Buffer.alloc(32)])));

/** Each of a suite's `runs` is [keys, cases]. */
export const SUITES = {
  "access tokens": {
    policy: { ...NAMES, algorithms: ["ES256", "RS256", "PS256"], scopes: ["read", "pay:write"] },
    runs: [
      [KEYS, [...FORMAT, ...KIND, ...NAMING, ...TIME, ...SCOPE, ...KEY_CHOICE]],
      [
        [named("ec", ec), otherEc.jwk, ...manyKeys],
        [
          ["kid against a key that has none", "accept", signed(otherEc, "ES256", "from-a-pem")],
          ["kid that names another key", "reject", signed(otherEc, "ES256", "ec")],
          ["no kid, and ten keys", "reject", signed(ec, "ES256"), "many-keys"],
        ],
      ],
    ],
  },
  "ID tokens": {
    policy: { ...NAMES, kind: "id" },
    runs: [
      [
        KEYS,
        [
          ["says nothing", "accept", token({ scope: undefined })],
          ["every mark of an ID token", "accept", token({ typ: "ID", token_use: "id", at_hash: "x", c_hash: "x" }, { typ: "id_token+jwt" })],
          ...["at+jwt", "logout+jwt"].map((typ) => [`typ ${typ}`, "reject", token({}, { typ })]),
          ...["Bearer", "DPoP", "Refresh", "Offline", "Logout"].map((typ) => [`claim typ ${typ}`, "reject", token({ typ })]),
          ["token_use access", "reject", token({ token_use: "access", at_hash: "x" })],
          ["events", "reject", token({ events: {} })],
          ["bound", "reject", token({ typ: "ID", cnf: {} })],
        ],
      ],
    ],
  },
  "client_id, at no leeway": {
    policy: { ...NAMES, audienceClaim: "client_id", leeway: 0 },
    runs: [
      [
        KEYS,
        [
          ["Cognito's access token", "accept", token({ aud: undefined, client_id: "payments", token_use: "access" })],
          ["Cognito's ID token", "reject", token({ token_use: "id" })],
          ["aud is not read", "accept", token({ aud: "other", client_id: "api://payments" })],
          ["only aud", "reject", token()],
          ["another client", "reject", token({ client_id: "other" })],
          ["client in a list", "reject", token({ client_id: ["payments"] })],
          ["a second before exp", "accept", token({ client_id: "payments", exp: NOW + 1 })],
          ["a second after exp", "reject", token({ client_id: "payments", exp: NOW - 1 })],
          ["at exp", "reject", token({ client_id: "payments", exp: NOW }), "exp-instant"],
        ],
      ],
    ],
  },
  "shared secrets": {
    policy: { ...NAMES, algorithms: ["HS256", "HS512"] },
    runs: [
      [
        [named("short", shortSecret), named("rsa", rsa), named("enc", secret, { use: "enc" }), named("secret", secret)],
        [
          ["HS256", "accept", signed(secret, "HS256", "secret")],
          ["no kid", "accept", signed(secret, "HS256")],
          ["a secret for encryption", "reject", signed(secret, "HS256", "enc")],
          ["31 bytes for HS256", "reject", signed(shortSecret, "HS256", "short")],
          ["32 bytes for HS512", "reject", signed(secret, "HS512", "secret")],
          ["a public key's modulus as the secret", "reject", signed({ secret: Buffer.from(rsa.jwk.n, "base64url") }, "HS256", "rsa")],
        ],
      ],
    ],
  },
  EdDSA: {
    policy: { ...NAMES, algorithms: ["EdDSA"] },
    without: ["nimbus", "spring"],
    runs: [
      [
        [{ ...ed.jwk, x: "AAAA" }, named("exchange", ed, { crv: "X25519" }), named("ed", ed), named("identity", ed, { x: base64url(identity) })],
        [
          ["EdDSA", "accept", signed(ed, "EdDSA", "ed")],
          ["no kid", "accept", signed(ed, "EdDSA")],
          ["a key for key exchange", "reject", signed(ed, "EdDSA", "exchange")],
          ["a key of small order", "reject", byAnyone, "small-order"],
        ],
      ],
    ],
  },
};
