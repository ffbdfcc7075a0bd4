// Builds a site from the very blocks that docs/embedding.md shows.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { shell, writeFiles } from "../../e2e/folders.js";
import { DIST, ROOT } from "../../e2e/harness.js";

const TOOLS = process.env.TOOLS ?? join(homedir(), ".cache/agent-trust-lab");

/** Writes the recipe's files into `folder`, and runs its commands there. */
export function buildSite(generator, folder, url) {
  const tool = installed(generator);
  const { files, commands } = recipe(generator.name);
  writeFiles(folder, files);
  const env = { LAB: DIST, SITE_URL: url, TOOL: tool, PATH: `${tool}/bin:${process.env.PATH}` };
  shell(`${generator.prepare ?? ""}\n${commands}`, folder, env);
}

function recipe(name) {
  const manual = readFileSync(join(ROOT, "docs/embedding.md"), "utf8");
  const [common, ...sites] = manual.split("\n## Recipes\n")[1].split("\n## ")[0].split("\n### ");
  const site = sites.find((section) => section.startsWith(`${name}\n`));
  assert.ok(site, `docs/embedding.md has no recipe for ${name}`);
  const blocks = [...(common + site).matchAll(/^```\w+(?: file=(\S+))?\n(.*?)^```$/gms)];
  return {
    files: Object.fromEntries(blocks.filter(([, file]) => file).map(([, file, text]) => [file, text])),
    commands: blocks.map(([, file, text]) => (file ? "" : text)).join(""),
  };
}

function installed({ tool, install }) {
  const done = join(TOOLS, tool, "installed");
  const folder = dirname(done);
  if (!existsSync(done)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    shell(install, folder);
    writeFileSync(done, "");
  }
  return folder;
}
