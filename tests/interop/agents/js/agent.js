// An agent on the official JavaScript SDK, wired as the head of the exported guard.mjs says.
//
// It does without whatever guard.mjs and card-security.mjs lack, and without the names in OMIT,
// so that a test can give it a guard with a hole, a wiring mistake, or no guard at all.
import { appendFileSync, existsSync } from "node:fs";
import { canonicalizeAgentCard, TaskState } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryPushNotificationStore, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import express from "express";

const { PORT, OMIT = "" } = process.env;

async function optional(file) {
  const exported = existsSync(file) ? Object.entries(await import(file)) : [];
  return Object.fromEntries(exported.filter(([name]) => !OMIT.split(",").includes(name)));
}

const { guard, userBuilder = UserBuilder.noAuthentication, callersOnly = (handler) => handler } = await optional("./guard.mjs");
const { security } = await optional("./card-security.mjs");

const status = (state) => ({ state, timestamp: new Date().toISOString() });

const executor = {
  async execute({ taskId, contextId, task, userMessage, context: { user } }, bus) {
    const seen = { caller: user.userName, scopes: [...(user.scopes ?? [])].sort() };
    appendFileSync("executions.jsonl", `${JSON.stringify(seen)}\n`);
    const submitted = status(TaskState.TASK_STATE_SUBMITTED);
    bus.publish(AgentEvent.task(task ?? { id: taskId, contextId, status: submitted, history: [userMessage], artifacts: [] }));
    const waits = userMessage.parts[0]?.content?.value === "wait";
    const state = waits ? TaskState.TASK_STATE_INPUT_REQUIRED : TaskState.TASK_STATE_COMPLETED;
    bus.publish(AgentEvent.statusUpdate({ taskId, contextId, status: status(state) }));
  },

  async cancelTask(taskId, bus) {
    bus.publish(AgentEvent.statusUpdate({ taskId, contextId: "", status: status(TaskState.TASK_STATE_CANCELED) }));
  },
};

const PATHS = { JSONRPC: "/a2a/jsonrpc", "HTTP+JSON": "/a2a/rest" };
const skill = (id) => ({ id, name: id, description: `Makes a ${id}.`, tags: ["payments"], examples: [], inputModes: [], outputModes: [] });
const card = {
  name: "payments-agent",
  description: "Takes payments.",
  version: "1.0.0",
  supportedInterfaces: ["1.0", "0.3"].flatMap((protocolVersion) =>
    Object.entries(PATHS).map(([protocolBinding, path]) => ({ url: `http://127.0.0.1:${PORT}${path}`, protocolBinding, protocolVersion })),
  ),
  capabilities: { streaming: true, pushNotifications: true, extendedAgentCard: true, extensions: [] },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [skill("payment")],
  ...security,
};

const defaultHandler = new DefaultRequestHandler(
  card,
  new InMemoryTaskStore(),
  executor,
  undefined,
  new InMemoryPushNotificationStore(),
  { async send() {} },
  async () => ({ ...card, skills: [skill("payment"), skill("refund")] }),
);
const requestHandler = callersOnly(defaultHandler);
const legacyCompat = { enabled: true };

const app = express();
if (guard) app.use(guard);
app.use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler, legacyCompat }));
app.use(PATHS.JSONRPC, jsonRpcHandler({ requestHandler, userBuilder, legacyCompat }));
app.use(PATHS["HTTP+JSON"], restHandler({ requestHandler, userBuilder, legacyCompat }));
app.get("/signed-form", (_, response) => response.send(canonicalizeAgentCard(card)));
app.listen(Number(PORT), "127.0.0.1");
