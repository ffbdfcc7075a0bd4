// Decides each line of stdin with jose. See ../harness.js for the protocol.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { createLocalJWKSet, errors, jwtVerify } from "jose";

function byDefault() {
  const keys = createLocalJWKSet(JSON.parse(readFileSync("jwks.json", "utf8")));
  return { verify: (token) => jwtVerify(token, keys) };
}

const code = process.env.MODE === "exported" ? await import("./verifier.mjs") : byDefault();
const OUTCOMES = new Map([[code.InsufficientScope, "forbid"], [code.KeysUnavailable, "unavailable"]]);
for await (const token of createInterface({ input: process.stdin })) {
  try {
    await code.verify(token);
    console.log("accept");
  } catch (error) {
    if (!(error instanceof errors.JOSEError)) throw error;
    console.log(OUTCOMES.get(error.constructor) ?? "reject");
  }
}
