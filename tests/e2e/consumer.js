// A project outside the checkout that has installed the package.
import assert from "node:assert/strict";
import { join } from "node:path";
import { shell, temporaryFolder, writeFiles } from "./folders.js";
import { ROOT } from "./harness.js";

/** A new project with the package installed from `source`. */
export function install(t, source, env = {}) {
  const folder = temporaryFolder(t, { "package.json": '{ "private": true, "type": "module" }' });
  shell('npm install --no-audit --no-fund "$SOURCE"', folder, { SOURCE: source, ...env });
  return folder;
}

/** A new project with the package installed from a tarball of the present `dist/`. */
export function installPacked(t) {
  // npm runs `prepare` even under --ignore-scripts, so pack a copy whose Makefile has nothing to do.
  const copy = temporaryFolder(t, { Makefile: "dist:\n" });
  const tarball = shell('cp -R "$ROOT/dist" "$ROOT/package.json" "$ROOT/LICENSE" . && npm pack --silent', copy, { ROOT });
  return install(t, join(copy, tarball.trim()));
}

/** Asserts that the project can run a lesson in Node, and has the command. */
export function assertWorksInNode(folder) {
  writeFiles(folder, {
    "lesson.js": `import { load } from "agent-trust-lab";
      import "agent-trust-lab/element.js";
      const lab = await load();
      console.log(JSON.stringify(lab.run("tokens", { audience: true, leeway: 30 }).metrics));`,
  });
  const metrics = { accepted: 3, rejected: 5, wronglyAccepted: 0, wronglyRejected: 0 };
  assert.deepEqual(JSON.parse(shell("node lesson.js", folder)), metrics);
  assert.match(shell("node_modules/.bin/trust-lab --help", folder), /trust-lab check URL/);
}
