// A real Keycloak on loopback, with its data in memory. `make interop` installs it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

const START_MS = 600_000;
const OPTIONS = [
  "--http-host=127.0.0.1",
  "--http-port=0",
  "--http-management-host=127.0.0.1",
  // A cluster would listen for, and look for, other nodes.
  "--cache=local",
  "--db=dev-mem",
];

/** Resolves, once it answers, to its origin, its administrator's password and a way to stop it. */
export async function startKeycloak() {
  const { TOOLS, KEYCLOAK_RELEASE } = process.env;
  assert.ok(TOOLS && KEYCLOAK_RELEASE, "Run this through make, which installs Keycloak.");
  const password = randomUUID();
  const server = spawn(join(TOOLS, `keycloak-${KEYCLOAK_RELEASE}/bin/kc.sh`), ["start-dev", ...OPTIONS], {
    env: {
      ...process.env,
      KC_BOOTSTRAP_ADMIN_USERNAME: "admin",
      KC_BOOTSTRAP_ADMIN_PASSWORD: password,
      // kc.sh opens a debugger's port if DEBUG is true.
      DEBUG: "false",
      // It runs for seconds, which the optimising compiler would never repay.
      JAVA_OPTS_APPEND: "-XX:TieredStopAtLevel=1",
    },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  const stop = async () => {
    server.kill();
    await ended;
  };
  const deadline = setTimeout(stop, START_MS);
  try {
    const origin = await announcedOrigin(server.stdout);
    await untilReady(origin);
    return { origin, password, stop };
  } catch (error) {
    await stop();
    throw error;
  } finally {
    clearTimeout(deadline);
  }
}

function announcedOrigin(output) {
  return new Promise((resolve, reject) => {
    const log = [];
    // Reading goes on afterwards, since a full pipe would stall the server.
    createInterface(output)
      .on("line", (line) => {
        log.push(line);
        const [, origin] = /Listening on: (http:\/\/127\.0\.0\.1:\d+)/.exec(line) ?? [];
        if (origin) resolve(origin);
      })
      .on("close", () => reject(new Error(`Keycloak did not start:\n${log.join("\n")}`)));
  });
}

/** It can listen before its first realm exists, and then answers 503. */
async function untilReady(origin) {
  while ((await fetch(`${origin}/realms/master`, { method: "HEAD" })).status === 503) {
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
}
