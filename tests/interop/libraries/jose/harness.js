// Decides each line of tokens.txt with jose. See ../harness.js for the protocol.
import { readFileSync } from "node:fs";
import { createLocalJWKSet, errors, jwtVerify } from "jose";

function byDefault() {
  const keys = createLocalJWKSet(JSON.parse(readFileSync("jwks.json", "utf8")));
  return { verify: (token) => jwtVerify(token, keys) };
}

const { verify } = process.env.MODE === "exported" ? await import("./verifier.mjs") : byDefault();
for (const token of readFileSync("tokens.txt", "utf8").split("\n")) {
  try {
    await verify(token);
    console.log("accept");
  } catch (error) {
    if (!(error instanceof errors.JOSEError)) throw error;
    console.log("reject");
  }
}
