// A policy with two issuers and two scopes, and callers with tokens for it.
import { randomUUID } from "node:crypto";
import { signer } from "../libraries/issuer.js";

export const POLICY = {
  issuer: ["https://id.example", "https://partner.example"],
  audience: "payments",
  scopes: ["pay", "read:${all}"],
};

const key = await signer("ES256");
export const JWKS = { keys: [key.jwk] };

/** The Authorization header of a valid token, but for `changes` to its claims. */
export async function bearer(changes, { sign } = key) {
  const exp = Math.floor(Date.now() / 1000) + 3600;
  const claims = { iss: POLICY.issuer[0], aud: POLICY.audience, sub: "alice", scope: POLICY.scopes.join(" "), exp, jti: randomUUID() };
  return `Bearer ${await sign({ ...claims, ...changes })}`;
}
