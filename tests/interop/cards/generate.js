// Seeded Cards of both shapes, with the slips that authors make and the edits that others do.

/** A small generator, so that a failure can be run again. */
export function seeded(seed) {
  const next = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return { chance: (share) => next() < share, pick: (items) => items[Math.floor(next() * items.length)] };
}

const HOME = "https://agent.example";
const ELSEWHERE = "https://elsewhere.example/a2a";
const FLOWS = {
  authorizationCode: { authorizationUrl: `${HOME}/authorize`, tokenUrl: `${HOME}/token`, scopes: { read: "Reads" } },
  clientCredentials: { tokenUrl: `${HOME}/token`, scopes: { read: "Reads", write: "Writes" } },
  implicit: { authorizationUrl: `${HOME}/authorize`, scopes: {} },
  password: { tokenUrl: `${HOME}/token`, scopes: { read: "" } },
};

function scheme({ pick, chance }, isOlder) {
  const flows = Object.fromEntries([pick(Object.entries(FLOWS)), ...(chance(0.2) ? [pick(Object.entries(FLOWS))] : [])]);
  const [type, wrapper, body] = pick([
    ["http", "httpAuthSecurityScheme", { scheme: "Bearer", bearerFormat: pick(["JWT", ""]) }],
    ["apiKey", "apiKeySecurityScheme", { name: "x-key", [isOlder ? "in" : "location"]: "header" }],
    ["oauth2", "oauth2SecurityScheme", { flows }],
    ["openIdConnect", "openIdConnectSecurityScheme", { openIdConnectUrl: `${HOME}/.well-known/openid-configuration` }],
    ["mutualTLS", "mtlsSecurityScheme", pick([{}, { description: "A client certificate" }])],
  ]);
  return structuredClone(isOlder ? { type, ...body } : { [wrapper]: body });
}

function requirements({ pick }, isOlder) {
  const list = pick([["read"], ["read", "write"], ["read"], []]);
  return isOlder ? { security: [{ main: list }] } : { securityRequirements: [{ schemes: { main: { list } } }] };
}

function connection({ pick, chance }, isOlder) {
  const binding = () => pick(["JSONRPC", "JSONRPC", "JSONRPC", "HTTP+JSON", "GRPC", "jsonrpc", "REST"]);
  if (isOlder) {
    const more = chance(0.4) && { additionalInterfaces: [{ url: `${HOME}/more`, transport: binding() }] };
    return { url: `${HOME}/a2a`, protocolVersion: pick(["0.3.0", "0.3.0", "0.2.5", "1.0"]), preferredTransport: binding(), ...more };
  }
  const version = () => pick(["1.0", "1.0", "1.0", "1.0", "0.3", "1.0.1", "1", "v1.1", "2.0", "0.2", "1.0-rc1", "1.0.0-rc.1", "latest"]);
  const entry = (path) => ({ url: HOME + path, protocolBinding: binding(), protocolVersion: version(), ...(chance(0.2) && { tenant: pick(["north", ""]) }) });
  return { supportedInterfaces: chance(0.6) ? [entry("/a2a")] : [entry("/a2a"), entry("/more")] };
}

/** A Card that is sound, or nearly. */
export function card(random) {
  const { pick, chance } = random;
  const isOlder = chance(0.3);
  const usually = (share, value, otherwise) => (chance(share) ? value : otherwise);
  const params = pick([{ rate: 0.1, big: 1e21, "é😀": "\u2028\n" }, { list: [1, false, 0], deep: { a: "b" } }, { none: null, list: [[], "", "x"] }, {}]);
  const extension = { uri: `${HOME}/extension`, ...(chance(0.5) && { required: chance(0.5) }), ...(chance(0.5) && { params }) };
  return {
    name: "Agent",
    description: usually(0.95, "Does <things> & more.", ""),
    version: "1.0.0",
    ...connection(random, isOlder),
    ...(chance(0.3) && { provider: { organization: "Example", url: HOME }, documentationUrl: usually(0.8, `${HOME}/docs`, "") }),
    capabilities: { ...(chance(0.8) && { streaming: chance(0.5) }), ...(chance(0.4) && { extensions: usually(0.8, [extension], []) }) },
    ...(isOlder && chance(0.3) && { supportsAuthenticatedExtendedCard: chance(0.5) }),
    ...(chance(0.7) && { securitySchemes: { main: scheme(random, usually(0.9, isOlder, !isOlder)) }, ...requirements(random, usually(0.9, isOlder, !isOlder)) }),
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: "do", name: "Do", description: "Does it.", tags: usually(0.9, ["a"], []), ...(chance(0.15) && requirements(random, isOlder)) }],
  };
}

function places(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => (key === "signatures" ? [] : [[value, key], ...places(value[key])]));
}

const snake = (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Breaks `card` at some place, in any way. */
export function slip({ pick, chance }, card) {
  const [holder, key] = pick(places(card));
  const odd = () => structuredClone(pick([null, "", "text", 0, 1.5, true, false, [], {}, ["read"], [null], [{}], { other: 1 }]));
  const respell = (spelled) => () => {
    const value = holder[key];
    if (chance(0.5)) delete holder[key];
    holder[spelled] = chance(0.7) ? structuredClone(value) : odd();
  };
  const retype = () => (holder[key] = odd());
  if (Array.isArray(holder)) return pick([retype, () => holder.push(odd()), () => holder.pop()])();
  const addProto = () => Object.defineProperty(holder, "__proto__", { value: { a: "b" }, enumerable: true, configurable: true, writable: true });
  pick([retype, retype, retype, () => delete holder[key], () => (holder.extra = odd()), respell(snake(key)), respell(key[0].toUpperCase() + key.slice(1)), addProto])();
}

const elsewhere = () => [{ url: ELSEWHERE, protocolBinding: "JSONRPC", protocolVersion: "1.0" }];

/** Edits that change what some client does. No signature may be called valid after one. */
export const ATTACKS = [
  (card) => (card.url = ELSEWHERE),
  (card) => (card.supportedInterfaces = elsewhere()),
  (card) => (card.supported_interfaces = elsewhere()),
  (card) => (card.SupportedInterfaces = elsewhere()),
  (card) => (card.additionalInterfaces = [{ url: ELSEWHERE, transport: "JSONRPC" }]),
  (card) => (card.securityRequirements = [card.securityRequirements ?? [], {}].flat()),
  (card) => (card.security = [card.security ?? [], {}].flat()),
  (card) => (card.securitySchemes = { ...card.securitySchemes, added: { mtlsSecurityScheme: {} } }),
  (card) => (card["ſupportedInterfaces"] = elsewhere()),
  (card) => (card.name = "Another"),
];
