import { spawn } from "node:child_process";
import { once } from "node:events";

/**
 * Runs a program to its end, and fails if it does.
 * @param {string} program
 * @param {string[]} args
 */
export async function run(program, ...args) {
  const [status] = await once(spawn(program, args, { stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`${program} failed.`);
}
