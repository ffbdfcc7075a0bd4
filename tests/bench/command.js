import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load } from "../../dist/api.js";
import { piped } from "../e2e/command.js";
import { makeCards } from "./cards.js";
import { quantile } from "./stopwatch.js";

const RUNS = 5;

/** An agent that serves its Card and refuses all else at once, so that only the command is timed. */
async function guardedAgent(card) {
  const server = createServer(({ url, headers }, response) => {
    const supportedInterfaces = ["JSONRPC", "HTTP+JSON"].map((protocolBinding) => ({ url: `http://${headers.host}/a2a`, protocolBinding, protocolVersion: "1.0" }));
    if (url === "/.well-known/agent-card.json") response.end(JSON.stringify({ ...card, supportedInterfaces }));
    else response.writeHead(401, { "www-authenticate": "Bearer" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

export async function command() {
  const folder = mkdtempSync(join(tmpdir(), "trust-lab-bench-"));
  const save = (name, text) => (writeFileSync(join(folder, name), text), name);
  const [small, large] = [await makeCards(1, 5, true), await makeCards(1, 9000, true)];
  const run = (await load()).run("tokens");
  const agent = await guardedAgent(JSON.parse(small.cards[0]));
  const names = ["--issuer", "https://id.agents.example", "--audience", "payments", "--now", String(run.now)];
  const commands = {
    "--version": ["", "--version"],
    verify: [run.rows[0].token, "verify", "--keys", save("issuer.json", JSON.stringify(run.jwks)), ...names],
    "card, 1 kB": [small.cards[0], "card", "-", "--keys", save("small.json", small.keys)],
    "card, 1 MB": [large.cards[0], "card", "-", "--keys", save("large.json", large.keys)],
    "check, two interfaces": ["", "check", `http://127.0.0.1:${agent.address().port}`],
  };
  const rows = {};
  for (const [name, [input, ...args]] of Object.entries(commands)) {
    const times = [];
    while (times.length < RUNS) {
      const start = performance.now();
      const { status, output } = await piped(input, folder, ...args);
      if (status !== 0) throw new Error(output);
      times.push(performance.now() - start);
    }
    rows[name] = { ms: quantile(times) };
  }
  agent.close();
  rmSync(folder, { recursive: true });
  return { title: `The command, from start to exit, median of ${RUNS}`, rows };
}
