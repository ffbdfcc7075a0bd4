// Runs the built `trust-lab` command.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Resolves to the exit status and everything printed. */
export function trustLab(cwd, ...args) {
  return piped("", cwd, ...args);
}

/** The same, with `input` on stdin. */
export function piped(input, cwd, ...args) {
  return new Promise((resolve) => {
    const { stdin } = execFile(process.execPath, [CLI, ...args], { cwd }, (error, stdout, stderr) => {
      resolve({ status: error ? error.code : 0, output: stdout + stderr });
    });
    // The command may end without reading it all.
    stdin.on("error", () => {}).end(input);
  });
}
