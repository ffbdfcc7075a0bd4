// Builds and runs each library's harness, in a copy of its folder under target/interop/.
//
// For each line of its input a harness prints "accept", "reject" (401), "forbid" (403) or
// "unavailable" (503). With MODE=exported it asks the exported code, and with MODE=default the
// library given only jwks.json and, where it insists, AUDIENCE. Where a library throws, only its
// own kinds of refusal count as "reject".
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const java = (artifact, file) => ({
  file,
  install: [["mvn", "-B", "-q", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"]],
  compile: ["javac", "-cp", "target/dependency/*", "-d", "classes", "Harness.java", file],
  run: ["java", "-XX:TieredStopAtLevel=1", "-cp", "classes:target/dependency/*", "Harness"],
  pin: ["pom.xml", new RegExp(`${artifact}</artifactId>\\s*<version>(.+)<`)],
});

/** `given` says what the harness passes to the library by default. */
const RECIPES = {
  nimbus: { given: "keys, algorithms", ...java("nimbus-jose-jwt", "TokenVerifier.java") },
  spring: { given: "keys", ...java("spring-security-oauth2-jose", "TokenConfig.java") },
  pyjwt: {
    given: "key, audience",
    file: "verifier.py",
    install: [["python3", "-m", "venv", "venv"], ["venv/bin/pip", "install", "-q", "-r", "requirements.txt"]],
    run: ["venv/bin/python", "-B", "harness.py"],
    pin: ["requirements.txt", /PyJWT==(.+)/],
  },
  jose: {
    given: "keys",
    file: "verifier.mjs",
    install: [["npm", "ci", "--silent"]],
    run: [process.execPath, "harness.js"],
    pin: ["package.json", /"jose": "(.+)"/],
  },
  "golang-jwt": {
    given: "keys",
    file: "verifier.go",
    install: [],
    compile: ["go", "test", "-c", "-o", "harness"],
    run: ["./harness"],
    pin: ["go.mod", /golang-jwt\/jwt\/v5 v(.+)/],
  },
  jsonwebtoken: {
    given: "key, algorithm, audience",
    file: "verifier.rs",
    install: [],
    compile: ["cargo", "build", "-q", "--locked", "--target-dir", "target"],
    run: ["target/debug/harness"],
    pin: ["Cargo.toml", /jsonwebtoken = { version = "=([^"]+)"/],
  },
};

export const LIBRARIES = Object.keys(RECIPES);

/** Installs one library at its pinned version. */
export async function install(id) {
  const { given, file, install: steps, compile, run, pin } = RECIPES[id];
  const cwd = here(`../../../target/interop/${id}`);
  const exec = ([command, ...args], env) => promisify(execFile)(command, args, { cwd, env: { ...process.env, ...env } });
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  cpSync(here(id), cwd, { recursive: true });
  for (const step of steps) await exec(step);

  /** Runs the built code until `stop`. With `now`, the clock stands still at that instant. */
  function start({ jwks, jwksFile = "jwks.json", now, mode = "exported", env } = {}) {
    if (jwks) write(jwksFile, JSON.stringify(jwks));
    const instant = now && new Date(now * 1000).toISOString().slice(0, 19).replace("T", " ");
    const frozen = now && { FROZEN_AT: instant, TZ: "UTC", FAKETIME_FORCE_MONOTONIC_FIX: "0" };
    const clock = now ? ["faketime", "-m", "--exclude-monotonic", "-f", instant] : [];
    const [command, ...args] = [...clock, ...run];
    return converse(spawn(command, args, { cwd, env: { ...process.env, MODE: mode, ...frozen, ...env } }));
  }

  /** One outcome a token, from a run of its own. */
  async function outcomes(tokens, options) {
    const running = start(options);
    try {
      return await running.ask(tokens);
    } finally {
      await running.stop();
    }
  }

  return {
    given,
    version: pin[1].exec(readFileSync(join(cwd, pin[0]), "utf8"))[1],
    start,
    outcomes,

    /** Takes exported code as it is. */
    async build(code) {
      write(file, code);
      if (compile) await exec(compile);
    },

    /** "accept" or "reject" for each token, where a missing scope is one more refusal. */
    async decide(tokens, options) {
      const found = await outcomes(tokens, options);
      assert.ok(!found.includes("unavailable"), `${id} could not load its keys`);
      return found.map((outcome) => (outcome === "forbid" ? "reject" : outcome));
    },
  };
}

/** Asks a running harness about one token at a time. */
function converse(child) {
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  child.stdin.on("error", (error) => (log += error));
  const closed = once(child, "close");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function outcomeOf(token) {
    child.stdin.write(`${token}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (/^(accept|reject|forbid|unavailable)$/.test(line.value)) return line.value;
      log += `${line.value}\n`;
    }
    await closed;
    assert.fail(`The harness ended on ${token}\n${log}`);
  }

  return {
    async ask(tokens) {
      const found = [];
      for (const token of tokens) found.push(await outcomeOf(token));
      return found;
    },
    async stop() {
      child.stdin.end();
      await closed;
    },
  };
}
