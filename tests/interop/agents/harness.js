// Installs and starts a real agent on each official A2A SDK, under target/interop/agents/.
//
// A folder here is an SDK. Its recipe.js exports, each optional but `run`:
//   install   commands that run once, in a copy of the folder
//   build     commands that run before each start, in a fresh copy inside that one
//   run       the command that starts the agent there
//   sources   the folder there that exported files go in
//   cards     the command, in the first copy, that parses, verifies and signs Cards
//
// An agent listens on 127.0.0.1:PORT. Each time that its executor runs, it first adds a line
// {"caller": the SDK's name for the user, "scopes": [sorted]} to executions.jsonl. A task
// completes, unless the message's text is "wait": then it needs input, and can be cancelled.
// An agent sends no push notification.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const START_MS = 120_000;

/** The place to export a policy with: `start` writes its `jwks` there. */
export const JWKS_FILE = "jwks.json";

/** Every SDK, unless the environment names some: SDKS=python,js. */
export const SDKS = process.env.SDKS?.split(",") ?? readdirSync(here(".")).filter((name) => existsSync(here(`${name}/recipe.js`)));

/** Installs one SDK at its pinned version. */
export async function install(id) {
  const recipe = await import(`./${id}/recipe.js`);
  const home = here(`../../../target/interop/agents/${id}`);
  cpSync(here(id), home, { recursive: true });
  await runAll(recipe.install, home);

  return {
    recipe,

    /**
     * Gives the SDK `{ keys: { kid: { alg, pem } }, jobs: [{ card: text, kid? }] }`. For each job
     * it answers `{ usable, verifies }` and, given a `kid`, the `signature` that it makes, if it can.
     */
    async readCards(question) {
      writeFileSync(join(home, "question.json"), JSON.stringify(question));
      await runAll([recipe.cards], home);
      return JSON.parse(readFileSync(join(home, "answers.json"), "utf8"));
    },

    /** Starts an agent beside `files`, which are written as they are. With none, it has no guard. */
    async start({ files = [], jwks, env } = {}) {
      const cwd = mkdtempSync(join(home, "run-"));
      cpSync(here(id), cwd, { recursive: true });
      for (const { name, code } of files) write(join(cwd, recipe.sources ?? "", name), code);
      if (jwks) write(join(cwd, JWKS_FILE), JSON.stringify(jwks));
      write(join(cwd, "executions.jsonl"), "");
      await runAll(recipe.build, cwd);
      return launch(recipe.run, cwd, env);
    },
  };
}

async function launch([command, ...args], cwd, env) {
  const port = await freePort();
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env, PORT: port }, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  let running = true;
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  child.on("error", (error) => (output += error));
  const closed = new Promise((resolve) => child.on("close", resolve)).then(() => (running = false));

  const agent = {
    url: `http://127.0.0.1:${port}`,
    /** One `{ caller, scopes }` for each time that the executor ran. */
    executions: () => readFileSync(join(cwd, "executions.jsonl"), "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line)),
    /** All that it has logged. */
    output: () => output,
    async stop() {
      child.kill("SIGKILL");
      await closed;
      rmSync(cwd, { recursive: true, force: true });
    },
  };

  const deadline = Date.now() + START_MS;
  while (!(await isListening(port))) {
    if (!running || Date.now() > deadline) {
      await agent.stop();
      throw new Error(`The agent did not start:\n${output}`);
    }
    await sleep(50);
  }
  return agent;
}

async function runAll(commands = [], cwd) {
  for (const [command, ...args] of commands) {
    // Maven and Go say on stdout what went wrong, which the error's own message leaves out.
    await promisify(execFile)(command, args, { cwd }).catch((error) => {
      throw new Error(`${error.message}${error.stdout}`);
    });
  }
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect").then(() => true, () => false).finally(() => socket.destroy());
}
