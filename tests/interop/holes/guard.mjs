// A hand-made guard for the JavaScript agent, with the hole that HOLE names.
import express from "express";
import { readFileSync } from "node:fs";
import { createLocalJWKSet, decodeJwt, jwtVerify } from "jose";
import { verify } from "./verifier.mjs";

const { HOLE } = process.env;
const keys = createLocalJWKSet(JSON.parse(readFileSync("jwks.json", "utf8")));
let count = 0;

function goesRound({ headers, body, path }) {
  if (HOLE === "header-optional") return !headers.authorization;
  if (HOLE === "json-rpc-only") return !path.startsWith("/a2a/jsonrpc");
  return body?.method === HOLE;
}

async function check(token) {
  if (HOLE !== "any-kind" && HOLE !== "any-issuer") return verify(token);
  const issuer = HOLE === "any-issuer" ? decodeJwt(token).iss : "https://issuer.example";
  return jwtVerify(token, keys, { issuer, audience: "payments", clockTolerance: 30, requiredClaims: ["exp"] });
}

export const guard = [
  express.json(),
  async (request, response, next) => {
    if (request.path === "/.well-known/agent-card.json") return next();
    count += 1;
    if (HOLE === "any-issuer" && count > 10) return response.sendStatus(403);
    if (goesRound(request)) return next();
    await check(request.headers.authorization?.slice("Bearer ".length)).then(
      () => next(),
      () => response.set("www-authenticate", "Bearer").sendStatus(401),
    );
  },
];
