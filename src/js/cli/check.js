// The `check` command: every case of the kit against one agent, and the report.
import { EXIT } from "./io.js";

/**
 * @typedef {{ id: string, token: string, expect: string, why: string, fix: string }} Case
 * @typedef {{ cases: Case[], notes: string[], margin: number }} Kit
 * @typedef {import("./agent.js").Answer} Answer
 * @typedef {Case & Answer} Result
 */

/** A kit older than this is minted again, so that "just expired" stays so for a slow agent. */
const FRESH_MS = 1000;

/**
 * Prints a line a case, then the conclusion.
 * @param {() => Kit} mint Mints the cases at this moment.
 * @param {(token: string) => Promise<Answer>} present
 * @returns {Promise<number>} The exit code.
 */
export async function check(mint, present) {
  let kit = mint();
  let mintedAt = Date.now();
  /** @type {Result[]} */
  const results = [];
  console.log(line("", "case", "expected", "actual", ""));
  for (const index of kit.cases.keys()) {
    if (Date.now() - mintedAt > FRESH_MS) [kit, mintedAt] = [mint(), Date.now()];
    const testCase = /** @type {Case} */ (kit.cases[index]);
    const result = { ...testCase, ...(await present(testCase.token)) };
    results.push(result);
    console.log(describe(result));
    // An agent that cannot answer the first, ordinary token will not answer the others.
    if (index === 0 && result.decision === "unknown") break;
  }
  return conclude(results, kit);
}

/** @param {Result} result */
function describe({ id, expect, decision, why, evidence, fix }) {
  if (decision === expect) return line("ok", id, expect, decision, why);
  if (decision === "unknown") return `${line("ERROR", id, expect, decision, why)}\n       No decision: ${evidence}.`;
  return `${line("FAIL", id, expect, decision, why)}\n       The agent said: ${evidence}. Fix: ${fix}`;
}

/** @param {string[]} cells */
function line(...cells) {
  const widths = [6, 14, 9, 8];
  return cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" ").trimEnd();
}

/**
 * @param {Result[]} results
 * @param {Kit} kit
 */
function conclude(results, { cases, notes, margin }) {
  const undecided = results.filter(({ decision }) => decision === "unknown");
  const wrong = results.filter(({ decision, expect }) => decision !== "unknown" && decision !== expect);
  const right = results.length - undecided.length - wrong.length;
  /** @param {Result[]} some */
  const ids = (some) => some.map(({ id }) => id).join(", ");

  console.log(`\n${right} of ${cases.length} cases were decided as expected.`);
  if (wrong.length > 0) console.log(`Decided wrongly: ${ids(wrong)}.`);
  if (undecided.length > 0) console.log(`Not decided: ${ids(undecided)}.`);
  if (results.every(({ decision }) => decision === "reject")) {
    console.log("The agent refused every token, so its refusals prove nothing yet.");
  }
  const skew = results.at(-1)?.skew ?? 0;
  if (Math.abs(skew) >= margin) {
    console.log(`The agent's clock is about ${Math.abs(skew)} s ${skew > 0 ? "ahead of" : "behind"} this one, which can change Q2 and Q6.`);
  }
  for (const note of notes) console.log(note);

  if (wrong.length > 0) return EXIT.failed;
  return undecided.length > 0 ? EXIT.undecided : EXIT.passed;
}
