// Sends the check's requests. Node's own client follows no redirect.
import http from "node:http";
import https from "node:https";
import { readText } from "./io.js";

/** @typedef {{ origin: string, method: string, path: string, headers: Record<string, string>, body: string | null }} Request */

/**
 * The response, or why there is none.
 * @param {Request} request
 * @param {number} timeout Seconds.
 * @returns {Promise<object>}
 */
export async function send(request, timeout) {
  const signal = AbortSignal.timeout(timeout * 1000);
  const client = request.origin.startsWith("https:") ? https : http;
  const { origin, method, path, headers, body } = request;
  const outgoing = client.request(origin, { method, path, headers, signal });
  try {
    /** @type {http.IncomingMessage} */
    const response = await new Promise((resolve, reject) => {
      outgoing.on("response", resolve).on("error", reject).end(body ?? undefined);
    });
    const isStream = response.headers["content-type"]?.startsWith("text/event-stream");
    return {
      status: response.statusCode,
      challenge: response.headers["www-authenticate"],
      date: Math.floor(Date.parse(response.headers.date ?? "") / 1000),
      body: await readText(isStream ? firstEvent(response) : response),
    };
  } catch (error) {
    if (signal.aborted) return { timeout };
    const { code = "an unknown error" } = /** @type {NodeJS.ErrnoException} */ (error);
    // The server may close a connection that was kept open just as it is used again.
    if (outgoing.reusedSocket && code === "ECONNRESET") return send(request, timeout);
    const socket = /** @type {import("node:tls").TLSSocket | null} */ (outgoing.socket);
    return socket?.authorizationError ? { certificate: code } : { connection: code };
  }
}

/**
 * A stream of server-sent events, up to the end of the first that has data.
 * @param {AsyncIterable<Buffer>} stream
 */
async function* firstEvent(stream) {
  let text = "";
  for await (const chunk of stream) {
    yield chunk;
    text += chunk.toString("latin1").replaceAll("\r", "");
    const data = text.search(/^data:/m);
    if (data >= 0 && text.includes("\n\n", data)) return;
  }
}
