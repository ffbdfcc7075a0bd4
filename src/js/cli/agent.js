// One harmless A2A request, and what the answer says about the token that it carried.
import { randomUUID } from "node:crypto";

/**
 * @typedef {object} Answer
 * @property {"accept" | "reject" | "unknown"} decision
 * @property {string} evidence What the agent said. It holds none of the agent's own text.
 * @property {number} [code] The JSON-RPC error code.
 * @property {number} [skew] Seconds by which the agent's Date header is ahead of our clock.
 */

const TASK_NOT_FOUND = -32001;
const METHOD_NOT_FOUND = -32601;
const VERSION_NOT_SUPPORTED = -32009;
const MAX_BODY_BYTES = 65_536;

const A2A_1_0 = { method: "GetTask", version: "1.0" };
const A2A_0_3 = { method: "tasks/get", version: "0.3" };

/**
 * The URL of an agent, as the user typed it.
 * @param {string} text
 */
export function agentUrl(text) {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    throw new Error("The agent's URL must start with https:// or http://.");
  }
  if (url.username || url.password) throw new Error("The agent's URL must not hold a user name or password.");
  return url;
}

/**
 * Asks for a task that does not exist, in A2A 0.3 if the agent does not speak 1.0.
 * @param {URL} url
 * @param {string} token
 * @param {number} timeout Seconds.
 * @returns {Promise<Answer>}
 */
export async function present(url, token, timeout) {
  const answer = await getTask(url, token, timeout, A2A_1_0);
  const older = answer.code === METHOD_NOT_FOUND || answer.code === VERSION_NOT_SUPPORTED;
  return older ? getTask(url, token, timeout, A2A_0_3) : answer;
}

/**
 * @param {URL} url
 * @param {string} token
 * @param {number} timeout
 * @param {{ method: string, version: string }} dialect
 * @returns {Promise<Answer>}
 */
async function getTask(url, token, timeout, { method, version }) {
  try {
    const response = await fetch(url, {
      method: "POST",
      redirect: "manual",
      signal: AbortSignal.timeout(timeout * 1000),
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", "a2a-version": version },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { id: randomUUID() } }),
    });
    const skew = Math.trunc((Date.parse(response.headers.get("date") ?? "") - Date.now()) / 1000);
    return { ...interpret(response.status, await errorCode(response)), skew };
  } catch (error) {
    const { name, message, cause } = /** @type {Error & { cause?: NodeJS.ErrnoException }} */ (error);
    const why = name === "TimeoutError" ? `no answer in ${timeout} s` : (cause?.code ?? cause?.message ?? message);
    return { decision: "unknown", evidence: `the agent is down or unreachable (${why})` };
  }
}

/**
 * @param {number} status
 * @param {number | undefined} code
 * @returns {Answer}
 */
function interpret(status, code) {
  // "Task not found" comes first: whatever its status, the request reached the task store.
  if (code === TASK_NOT_FOUND) return { decision: "accept", evidence: "task not found", code };
  if (status === 401 || status === 403) return { decision: "reject", evidence: `HTTP ${status}` };

  let evidence = `HTTP ${status} is not an A2A answer; give the URL of the agent's JSON-RPC endpoint`;
  if (code !== undefined) evidence = `HTTP ${status} with JSON-RPC error ${code} is neither "task not found" nor a 401 or 403`;
  else if (status >= 500) evidence = `the agent is broken (HTTP ${status}); a refused token should get a 401`;
  else if (status >= 300 && status < 400) evidence = `HTTP ${status} is a redirect, which is never followed; give the final URL`;
  return { decision: "unknown", evidence, code };
}

/**
 * The code of the JSON-RPC error in a response, if it holds one.
 * @param {Response} response
 * @returns {Promise<number | undefined>}
 */
async function errorCode({ body }) {
  const chunks = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  try {
    const { code } = JSON.parse(Buffer.concat(chunks).toString()).error;
    return Number.isInteger(code) ? code : undefined;
  } catch {
    return undefined;
  }
}
