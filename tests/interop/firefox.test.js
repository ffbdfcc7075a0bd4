// Debian has no driver for Firefox, so a page drives the app in a frame and reports what it saw.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { temporaryFolder } from "../e2e/folders.js";
import { hostPage, serve } from "../e2e/harness.js";

async function drive() {
  const until = async (condition) => {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 50));
  };
  const seen = {};
  for (const file of ["index.html", "standalone.html"]) {
    const frame = Object.assign(document.createElement("iframe"), { src: file, width: 1280, height: 800 });
    document.body.replaceChildren(frame);
    const find = (selector) => frame.contentDocument.querySelector("trust-lab[ready]")?.shadowRoot.querySelectorAll(selector) ?? [];
    const wrong = () => [...find("details[data-verdict^=wrongly]")].map((row) => row.dataset.row);
    await until(() => wrong().length > 0);
    const opening = wrong();
    find("input[name=audience]")[0].click();
    await until(() => frame.contentWindow.location.hash.includes("audience=true"));
    seen[file] = { opening, changed: wrong() };
  }
  const lab = await (await import("./api.js")).load();
  return { ...seen, api: lab.run("tokens", { audience: true, leeway: 30 }).metrics };
}

test("the app, its one-file copy and the API work in Firefox", { timeout: 180_000 }, async (t) => {
  const report = `(${drive})().catch(String).then((seen) =>
    fetch("report?" + new URLSearchParams({ seen: JSON.stringify(seen) })))`;
  const server = await serve({ files: { "drive.html": hostPage(`<script type="module">${report}</script>`, "") } });
  t.after(server.close);
  // With no name to resolve, Firefox stays on loopback.
  const profile = temporaryFolder(t, { "user.js": 'user_pref("network.dns.disabled", true);' });
  const args = ["--headless", "--no-remote", "--profile", profile, `${server.url}drive.html`];
  const firefox = spawn(process.env.FIREFOX ?? "firefox-esr", args, { stdio: "ignore", signal: t.signal });
  const closed = once(firefox, "close");
  const reported = () => server.requests.find((path) => path.includes("/report?"));
  while (!reported() && firefox.exitCode === null) await sleep(200, null, { signal: t.signal });
  firefox.kill();
  await closed;

  assert.ok(reported(), "Firefox left without a report");
  const app = { opening: ["Q2", "Q3"], changed: ["Q2"] };
  assert.deepEqual(JSON.parse(new URL(reported(), server.url).searchParams.get("seen")), {
    "index.html": app,
    "standalone.html": app,
    api: { accepted: 3, rejected: 5, wronglyAccepted: 0, wronglyRejected: 0 },
  });
});
