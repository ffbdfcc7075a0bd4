// The three ways to depend on the project. Two of them compile it, and share the checkout's
// target folder so that its dependencies are not compiled again.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertWorksInNode, install, installPacked } from "../e2e/consumer.js";
import { shell, temporaryFolder, writeFiles } from "../e2e/folders.js";
import { DIST, ROOT, hostPage, ready, serve, useLab, verdicts, which } from "../e2e/harness.js";
import { load } from "../../dist/api.js";

// Cargo files a wrapped build of the crate apart, or it would take a copy's build for the checkout's.
const SHARED_TARGET = { CARGO_TARGET_DIR: join(ROOT, "target"), RUSTC_WORKSPACE_WRAPPER: which("env") };
const lab = useLab();

test("the packed element and API work through Vite", async (t) => {
  const folder = installPacked(t);
  writeFiles(folder, {
    "index.html": hostPage('<trust-lab view="experiment"></trust-lab>', '<script type="module" src="main.js"></script>'),
    "main.js": `import "agent-trust-lab/element.js";
      import { load } from "agent-trust-lab";
      window.rows = load().then((lab) => lab.run("tokens").rows.length);`,
  });
  shell("npm install --no-audit --no-fund vite@8.4.6 && npx vite build --base ./", folder);
  const site = await serve({ root: join(folder, "dist") });
  t.after(site.close);
  const page = await lab.page(t);
  await page.goto(site.url);
  await ready(page);
  await page.locator("input[name=audience]").check();
  assert.equal((await verdicts(page)).Q3, "rejected");
  assert.equal(await page.evaluate(() => window.rows), 8);
});

test("installing from a git URL builds the same package", (t) => {
  // A repository of the working tree, so that uncommitted changes are tested too.
  const repository = temporaryFolder(t);
  shell(
    `git init --quiet && git --work-tree="$ROOT" add --all
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --no-gpg-sign --message snapshot`,
    repository,
    { ROOT },
  );
  // The checkout's own release has been through wasm-opt, which takes minutes.
  const folder = install(t, `git+${pathToFileURL(repository)}`, { ...SHARED_TARGET, WASM_OPT: "0" });
  assert.deepEqual(readdirSync(join(folder, "node_modules/agent-trust-lab/dist")), readdirSync(DIST));
  assertWorksInNode(folder);
});

test("a Rust crate runs the verifier natively, without Leptos", async (t) => {
  const folder = temporaryFolder(t, {
    "Cargo.toml": `[package]
      name = "dependent"
      edition = "2024"
      [[bin]]
      name = "dependent"
      path = ${JSON.stringify(join(ROOT, "tests/interop/dependent.rs"))}
      [dependencies]
      agent-trust-lab = { path = ${JSON.stringify(ROOT)}, default-features = false }
      [profile.dev]
      debug = false`,
  });
  copyFileSync(join(ROOT, "Cargo.lock"), join(folder, "Cargo.lock"));
  const expected = { issuer: "https://id.example", audience: "orders", now: 1_800_000_000 };
  const { jwks, cases } = (await load()).testKit(expected);
  const input = { KEYS: JSON.stringify(jwks), TOKENS: cases.map(({ token }) => token).join(" ") };
  const decisions = shell("cargo run --quiet", folder, { ...SHARED_TARGET, ...input });
  assert.deepEqual(decisions.trim().split("\n"), cases.map(({ expect }) => expect));
  assert.doesNotMatch(shell("cargo tree", folder), /leptos|wasm-bindgen/);
});
