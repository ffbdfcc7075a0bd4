/**
 * A successful response, or an error that names the file and what went wrong.
 * @param {URL} url
 * @param {RequestInit} [options]
 */
export async function download(url, options) {
  const response = await fetch(url, options).catch((cause) => {
    const hint =
      url.protocol === "file:"
        ? "A page opened from disk cannot fetch files: serve it over HTTP, or open standalone.html."
        : "Check the connection, and that the page's Content-Security-Policy has it in connect-src.";
    throw new Error(`${url} could not be fetched. ${hint}`, { cause });
  });
  if (!response.ok) throw new Error(`${url} answered with HTTP ${response.status}.`);
  return response;
}
