// An agent on the official A2A SDK, guarded by the exported verifier.mjs. Prints its URL.
import { DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { jsonRpcHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import express from "express";
import { verify } from "./verifier.mjs";

// The SDK logs a stack for each request in a version that it does not serve.
console.error = () => {};

const protocolVersion = process.env.A2A_VERSION;

async function guard(request, response, next) {
  try {
    await verify(request.get("authorization")?.replace(/^Bearer /i, ""));
  } catch {
    response.set("www-authenticate", 'Bearer error="invalid_token"').sendStatus(401);
    return;
  }
  next();
}

// A check must do no work, so any work ends the agent and fails the test.
const executor = { execute: () => process.exit(1), cancelTask: () => process.exit(1) };

const app = express();
const server = app.listen(0, "127.0.0.1", () => {
  const url = `http://127.0.0.1:${server.address().port}/a2a`;
  const card = {
    name: "payments-agent",
    description: "Takes payments.",
    version: "1.0.0",
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion }],
    capabilities: {},
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [],
  };
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
  const legacyCompat = { enabled: protocolVersion === "0.3" };
  app.use("/a2a", guard, jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication, legacyCompat }));
  console.log(url);
});
