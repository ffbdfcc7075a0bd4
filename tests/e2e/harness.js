// What browser tests share: a static server on loopback, and Chromium.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");

export const LESSONS = ["tokens", "delegation", "publication", "card", "call"];
export const PAGES = [...LESSONS, "workbench"];

const BASE = "/some/path/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".xml": "application/xml",
};

/**
 * Serves the folder `root` with gzip under the sub-path `base`. `files` maps further names to their
 * content, or to null for a 404, and may be changed later. `requests` lists every path asked for.
 */
export async function serve({ root = DIST, base = BASE, files = {}, headers = {}, types = {} } = {}) {
  const requests = [];
  const zipped = new Map();
  const read = async (name) => {
    if (name in files) return files[name] === null ? null : gzipSync(files[name]);
    if (!zipped.has(name)) zipped.set(name, await readFile(join(root, name)).then(gzipSync, () => null));
    return zipped.get(name);
  };
  const server = createServer(async (request, response) => {
    requests.push(request.url);
    const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    const body = path.startsWith(base) ? await read(path.slice(base.length)) : null;
    if (!body) return response.writeHead(404).end();
    const type = { ...TYPES, ...types }[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip", ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { url: `http://127.0.0.1:${server.address().port}${base}`, files, requests, close };
}

/** The gzip size of each file that the app fetches until the page at `fragment` is live. */
export async function weights(page, fragment) {
  const server = await serve();
  let files;
  await page.exposeFunction("live", () => (files ??= server.requests.map((path) => path.slice(BASE.length) || "index.html")));
  await page.addInitScript(() => new MutationObserver(window.live).observe(document, { subtree: true, attributeFilter: ["ready"] }));
  await page.goto(server.url + fragment);
  await ready(page);
  await page.evaluate(() => window.live());
  server.close();
  return Object.fromEntries(files.map((name) => [name, gzipSync(readFileSync(join(DIST, name))).length]));
}

/** The path of a program on PATH. */
export function which(program) {
  return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
}

/** Headless Chromium, from `CHROMIUM` or PATH. It can resolve no name, so it stays on loopback. */
export function launch() {
  const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium"), args });
}

/** A host page with the script and `body`. */
export function hostPage(body, head = '<script src="trust-lab.js" defer></script>') {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>${head}<body>${body}</body></html>`;
}

/** Waits until an element's controls respond. */
export function ready(page, selector = "trust-lab") {
  return page.locator(`${selector}[ready]`).first().waitFor({ state: "attached" });
}

/** The verdict of each row of Computed data within a page or locator: `{ Q1: "accepted", ... }`. */
export async function verdicts(scope) {
  const rows = scope.locator("details[data-row]");
  return Object.fromEntries(await rows.evaluateAll((all) => all.map(({ dataset }) => [dataset.row, dataset.verdict])));
}

/**
 * Gives the calling test file a browser, and a server for `dist/`. Each method takes the test's
 * context `t` and Playwright's context options, and gives a page that closes with the test.
 * An uncaught error in the page fails the test.
 *
 *     const lab = useLab();
 *     test("...", async (t) => { const page = await lab.open(t, "#lesson=call"); });
 */
export function useLab() {
  const lab = {
    /** An empty page. */
    async page(t, options = {}) {
      const context = await lab.browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
      const page = await context.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error));
      t.after(async () => {
        await context.close();
        if (errors.length > 0) throw errors[0];
      });
      return page;
    },
    /** The app at a fragment, or another file of the server, once it is ready. */
    async open(t, path = "", options = {}) {
      const page = await lab.page(t, options);
      await page.goto(lab.server.url + path);
      await ready(page);
      return page;
    },
    /** A host page holding `body`, once its first element is ready. */
    embed(t, body, options = {}) {
      lab.server.files["host.html"] = hostPage(body);
      return lab.open(t, "host.html", options);
    },
  };
  before(async () => {
    [lab.browser, lab.server] = await Promise.all([launch(), serve()]);
  });
  after(async () => {
    lab.server?.close();
    await lab.browser?.close();
  });
  return lab;
}
