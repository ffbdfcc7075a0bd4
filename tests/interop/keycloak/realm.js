// A realm of one user and a few agents, and the tokens that Keycloak issues in it.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";

export const AGENT = "payments";
export const SCOPE = "payments:write";

const REALM = "agents";
const TOKEN_TYPE = "urn:ietf:params:oauth:token-type";

const audienceMapper = (audience) => ({
  name: `audience-${audience}`,
  protocol: "openid-connect",
  protocolMapper: "oidc-audience-mapper",
  config: { "included.client.audience": audience, "access.token.claim": "true" },
});

function describeRealm(secret) {
  const client = (clientId, rest) => ({ clientId, secret, directAccessGrantsEnabled: true, ...rest });
  return {
    realm: REALM,
    enabled: true,
    // The tests outlast the default of five minutes.
    accessTokenLifespan: 3600,
    ssoSessionIdleTimeout: 3600,
    users: [
      {
        username: "alice",
        enabled: true,
        email: "alice@example.com",
        firstName: "Alice",
        lastName: "Example",
        credentials: [{ type: "password", value: secret }],
        realmRoles: [`default-roles-${REALM}`],
      },
    ],
    clients: [
      // An ID token is for the client that asked. So this one's has the agent's own audience.
      client(AGENT, { protocolMappers: [audienceMapper(AGENT)] }),
      client("unmapped"),
      client("assistant", { protocolMappers: [audienceMapper("gateway")] }),
      client("gateway", { protocolMappers: [audienceMapper(AGENT)], attributes: { "standard.token.exchange.enabled": "true" } }),
    ],
  };
}

async function call(url, request) {
  const response = await fetch(url, request);
  const text = await response.text();
  assert.ok(response.ok, `${url}: ${response.status} ${text}`);
  return text && JSON.parse(text);
}

const postForm = (url, form, headers) => call(url, { method: "POST", body: new URLSearchParams(form), headers });

async function administer({ origin, password }) {
  const login = { grant_type: "password", client_id: "admin-cli", username: "admin", password };
  const { access_token: token } = await postForm(`${origin}/realms/master/protocol/openid-connect/token`, login);
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return (method, path, body) => call(`${origin}/admin/realms${path}`, { method, headers, body: JSON.stringify(body) });
}

/** Added afterwards: a realm that is created with client scopes gets none of Keycloak's own. */
async function addScope(admin) {
  const id = randomUUID();
  const scope = { id, name: SCOPE, protocol: "openid-connect", attributes: { "include.in.token.scope": "true" } };
  await admin("POST", `/${REALM}/client-scopes`, scope);
  const [client] = await admin("GET", `/${REALM}/clients?clientId=${AGENT}`);
  await admin("PUT", `/${REALM}/clients/${client.id}/optional-client-scopes/${id}`);
}

/** Creates the realm on a started Keycloak. */
export async function createRealm(keycloak) {
  const secret = randomUUID();
  const admin = await administer(keycloak);
  await admin("POST", "", describeRealm(secret));
  await addScope(admin);

  const discovered = await call(`${keycloak.origin}/realms/${REALM}/.well-known/openid-configuration`);
  const { issuer, jwks_uri: jwksUrl, token_endpoint: tokenUrl } = discovered;
  const grant = (client, form, headers) => postForm(tokenUrl, { client_id: client, client_secret: secret, ...form }, headers);
  return {
    issuer,
    tokenUrl,
    jwks: await call(jwksUrl),

    /** Alice signs in at `client`. With a DPoP proof among `headers`, her tokens are bound to its key. */
    signIn: (client, scope, headers) => grant(client, { grant_type: "password", username: "alice", password: secret, scope }, headers),

    /** The gateway trades a token that was sent to it for one that is for the agent (RFC 8693). */
    exchange: (token) =>
      grant("gateway", {
        grant_type: "urn:ietf:params:oauth:grant-type:token-exchange",
        subject_token: token,
        subject_token_type: `${TOKEN_TYPE}:access_token`,
        audience: AGENT,
      }),
  };
}
