// WebKitGTK has Safari's engine. It cannot run headless, so its WebDriver gets a virtual screen.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { temporaryFolder } from "../e2e/folders.js";
import { hostPage, serve } from "../e2e/harness.js";

/** Tries `attempt` until it stops throwing, for half a minute at most. */
async function eventually(attempt) {
  for (const deadline = Date.now() + 30_000; ; await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

async function freePort() {
  const server = await serve();
  server.close();
  return new URL(server.url).port;
}

/** Starts WebKit until the test ends, and gives a function that sends it a WebDriver command. */
async function startWebKit(t) {
  const [port, started] = [await freePort(), []];
  const start = async (program, args, options) => {
    const child = spawn(program, args, { stdio: "ignore", ...options });
    await once(child, "spawn");
    started.unshift(child);
    return child;
  };
  const send = async (method, path, body) => {
    const signal = AbortSignal.timeout(60_000);
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body), signal });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };
  let session = null;
  t.after(async () => {
    try {
      if (session) await send("DELETE", session);
    } finally {
      for (const child of started) child.kill();
    }
  });

  // Xvfb picks a free display, and prints its number once it is ready.
  const screenArgs = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"];
  const screen = await start("Xvfb", screenArgs, { stdio: ["ignore", "pipe", "ignore"] });
  const display = String(await once(screen.stdout, "data", { signal: t.signal })).trim();
  const env = { PATH: process.env.PATH, HOME: temporaryFolder(t), DISPLAY: `:${display}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  await start("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], { env });
  await eventually(() => send("GET", "status"));
  session = `session/${(await send("POST", "session", { capabilities: {} })).sessionId}`;
  return (command, body = {}) => send("POST", `${session}/${command}`, body);
}

/** What a reader does with the page's element, and what they see in it. */
function reader(webKit) {
  const run = (script, ...args) => webKit("execute/sync", { script, args });
  const ALL = 'const all = [...document.querySelector("trust-lab[ready]").shadowRoot.querySelectorAll(arguments[0])];';
  const texts = (selector) => run(`${ALL} return all.map((node) => node.textContent)`, selector);
  return {
    async open(url) {
      await webKit("url", { url: "about:blank" });
      await webKit("url", { url });
    },
    async click(selector) {
      const inView = `${ALL} all[0].scrollIntoView({ block: "center" }); return all[0]`;
      const [id] = Object.values(await eventually(() => run(inView, selector)));
      await webKit(`element/${id}/click`);
    },
    sees: (selector, expected) => eventually(async () => assert.match((await texts(selector)).join(" "), expected)),
    style: (selector, name) => run(`${ALL} return getComputedStyle(all[0])[arguments[1]]`, selector, name),
  };
}

test("WebKit", { timeout: 240_000 }, async (t) => {
  const darkPage = '<script src="embed/trust-lab.js" defer></script><style>body { background: #111 }</style>';
  const server = await serve({ files: { "host.html": hostPage("<trust-lab></trust-lab>", darkPage) } });
  t.after(server.close);
  const { open, click, sees, style } = reader(await startWebKit(t));

  for (const file of ["index.html", "standalone.html", "host.html"]) {
    await t.test(`${file} answers a change of policy, and opens every page`, async () => {
      await open(server.url + file);
      await sees(".row.wrong > summary .id", /^Q2 Q3$/);
      await click("input[name=audience]");
      await sees(".row.wrong > summary .id", /^Q2$/);
      for (const [lesson, firstRow] of [["delegation", /^D1 /], ["publication", /^P1 /], ["card", /^K1 /], ["call", /^C1 /]]) {
        await click(`a[href^="#lesson=${lesson}"]`);
        await sees(".row > summary .id", firstRow);
      }
      await click('a[href^="#lesson=workbench"]');
      await click(".samples button");
      await sees(".answer", /Accepted/);
    });
  }

  await t.test("an embed is styled, in the theme of its page", async () => {
    await open(`${server.url}host.html`);
    await sees(".row > summary .id", /^Q1 /);
    assert.equal(await style(".lab", "color"), "rgb(228, 232, 238)");
  });
});
