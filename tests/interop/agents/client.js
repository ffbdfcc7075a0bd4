// Plain HTTP requests to an agent: each A2A operation, on each interface that its Card lists.
import { randomUUID } from "node:crypto";
import { request } from "node:http";
import { text } from "node:stream/consumers";

export const CARD_PATH = "/.well-known/agent-card.json";

/** Unlike fetch, this sends the path as it is, and a header once for each value in a list. */
export function send(origin, { method = "GET", path, headers, body }) {
  return new Promise((resolve, reject) => {
    const options = { method, path, headers, agent: false, signal: AbortSignal.timeout(20_000) };
    const answered = async (response) => ({ status: response.statusCode, headers: response.headers, body: await text(response) });
    request(origin, options, (response) => resolve(answered(response)))
      .on("upgrade", (response, socket) => {
        socket.destroy();
        resolve({ status: response.statusCode });
      })
      .on("error", reject)
      .end(body && JSON.stringify(body));
  });
}

export async function readCard(origin, version) {
  return JSON.parse((await send(origin, { path: CARD_PATH, headers: { "a2a-version": version } })).body);
}

/** Each has a `name`, its `operations`, and `call(operation, { authorization, id, text })`. */
export async function interfacesOf(origin) {
  const card = await readCard(origin, "1.0");
  const legacy = ({ url, transport }) => ({ url, protocolBinding: transport, protocolVersion: "0.3" });
  return (card.supportedInterfaces ?? card.additionalInterfaces.map(legacy)).map(({ url, protocolBinding, protocolVersion }) => {
    const version = protocolVersion.slice(0, 3);
    const isRpc = protocolBinding === "JSONRPC";
    const table = version === "1.0" ? current : isRpc ? legacyRpc : legacyRest;
    const base = new URL(url).pathname;
    return {
      name: `${protocolBinding} ${version}`,
      operations: Object.keys(table("", "")),
      call(operation, { authorization, id, text = "pay" } = {}) {
        const { rpc, params, rest, body } = table(id, text)[operation];
        const headers = { "content-type": "application/json", "a2a-version": version, ...(authorization && { authorization }) };
        if (isRpc) return send(origin, { method: "POST", path: base, headers, body: { jsonrpc: "2.0", id: 1, method: rpc, params } });
        const [method, path] = rest.split(" ");
        return send(origin, { method, path: base.replace(/\/$/, "") + path, headers, body });
      },
    };
  });
}

/** Only stored: the agents send no notification. */
const HOOK = { id: "hook", url: "https://hooks.example/secret" };

function current(id, text) {
  const message = { message: { messageId: randomUUID(), taskId: id, role: "ROLE_USER", parts: [{ text }] } };
  const configs = `/tasks/${id}/pushNotificationConfigs`;
  return {
    send: { rpc: "SendMessage", params: message, rest: "POST /message:send", body: message },
    stream: { rpc: "SendStreamingMessage", params: message, rest: "POST /message:stream", body: message },
    get: { rpc: "GetTask", params: { id }, rest: `GET /tasks/${id}` },
    list: { rpc: "ListTasks", params: {}, rest: "GET /tasks" },
    cancel: { rpc: "CancelTask", params: { id }, rest: `POST /tasks/${id}:cancel`, body: {} },
    subscribe: { rpc: "SubscribeToTask", params: { id }, rest: `POST /tasks/${id}:subscribe`, body: {} },
    setPush: { rpc: "CreateTaskPushNotificationConfig", params: { taskId: id, ...HOOK }, rest: `POST ${configs}`, body: HOOK },
    getPush: { rpc: "GetTaskPushNotificationConfig", params: { taskId: id, id: HOOK.id }, rest: `GET ${configs}/${HOOK.id}` },
    listPush: { rpc: "ListTaskPushNotificationConfigs", params: { taskId: id }, rest: `GET ${configs}` },
    deletePush: { rpc: "DeleteTaskPushNotificationConfig", params: { taskId: id, id: HOOK.id }, rest: `DELETE ${configs}/${HOOK.id}` },
    extendedCard: { rpc: "GetExtendedAgentCard", params: {}, rest: "GET /extendedAgentCard" },
  };
}

function legacyRpc(id, text) {
  const message = { message: { kind: "message", messageId: randomUUID(), taskId: id, role: "user", parts: [{ kind: "text", text }] } };
  const config = { id, pushNotificationConfigId: HOOK.id };
  return {
    send: { rpc: "message/send", params: message },
    stream: { rpc: "message/stream", params: message },
    get: { rpc: "tasks/get", params: { id } },
    cancel: { rpc: "tasks/cancel", params: { id } },
    subscribe: { rpc: "tasks/resubscribe", params: { id } },
    setPush: { rpc: "tasks/pushNotificationConfig/set", params: { taskId: id, pushNotificationConfig: HOOK } },
    getPush: { rpc: "tasks/pushNotificationConfig/get", params: config },
    listPush: { rpc: "tasks/pushNotificationConfig/list", params: { id } },
    deletePush: { rpc: "tasks/pushNotificationConfig/delete", params: config },
    extendedCard: { rpc: "agent/getAuthenticatedExtendedCard" },
  };
}

function legacyRest(id, text) {
  const message = { message: { messageId: randomUUID(), taskId: id, role: "ROLE_USER", content: [{ text }] } };
  const configs = `tasks/${id}/pushNotificationConfigs`;
  const config = { parent: `tasks/${id}`, configId: HOOK.id, config: { name: `${configs}/${HOOK.id}`, pushNotificationConfig: HOOK } };
  return {
    send: { rest: "POST /v1/message:send", body: message },
    stream: { rest: "POST /v1/message:stream", body: message },
    get: { rest: `GET /v1/tasks/${id}` },
    cancel: { rest: `POST /v1/tasks/${id}:cancel`, body: {} },
    subscribe: { rest: `POST /v1/tasks/${id}:subscribe`, body: {} },
    setPush: { rest: `POST /v1/${configs}`, body: config },
    // The SDKs disagree on this body: the JavaScript one takes only what the Python one wraps.
    setBarePush: { rest: `POST /v1/${configs}`, body: config.config },
    getPush: { rest: `GET /v1/${configs}/${HOOK.id}` },
    listPush: { rest: `GET /v1/${configs}` },
    deletePush: { rest: `DELETE /v1/${configs}/${HOOK.id}` },
    extendedCard: { rest: "GET /v1/card" },
  };
}
