import { download } from "../download.js";

const MOST_BYTES = 1024 * 1024;

/**
 * The text of a scenario file on the page's own site.
 * @param {string} address
 * @param {AbortSignal} signal
 */
export async function fetchScenario(address, signal) {
  const url = new URL(address, document.baseURI);
  if (url.origin !== location.origin) {
    throw new Error(`The scenario must be a file on this site, and ${url} is not.`);
  }
  const response = await download(url, { mode: "same-origin", signal });
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(limit)).arrayBuffer().catch((cause) => {
    const fault = size > MOST_BYTES ? "is larger than the limit of 1 MiB" : "was cut short";
    throw new Error(`The scenario ${url} ${fault}.`, { cause });
  });
  return decode(bytes, url);
}

/**
 * @param {ArrayBuffer} bytes
 * @param {URL} url
 */
function decode(bytes, url) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`The scenario ${url} is not UTF-8 text: save it as UTF-8.`, { cause });
  }
}
