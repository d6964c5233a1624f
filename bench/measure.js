// Runs one simulation in each process, and interleaves the competitors so that a busy machine slows them equally.

import { execFileSync } from "node:child_process";
import process from "node:process";

/**
 * @typedef {object} Measurement
 * @property {number} seconds
 * @property {number} [meanWait]
 * @property {string} [problem] Why the scenario was rejected.
 * @property {number} cpuSeconds Only in Node.
 * @property {number} peakBytes The peak resident set size. Only in Node.
 * @property {number} events Only from the native `trace-size` simulator.
 * @property {number} traceBytes Only from the native `trace-size` simulator.
 */

/** @typedef {(simulator: string, scenario: object) => Measurement} Runner */

/**
 * One part of the benchmark, which prints a table.
 * @typedef {(options: { jobCount: number, roundCount: number }) => void | Promise<void>} Section
 */

/**
 * @param {string} command
 * @param {string[]} args
 * @param {object} scenario Written to the command's standard input.
 * @returns {Measurement}
 */
function runProcess(command, args, scenario) {
  const input = JSON.stringify(scenario);
  const cwd = import.meta.dirname;
  return JSON.parse(execFileSync(command, args, { cwd, input, encoding: "utf8", stdio: ["pipe", "pipe", "inherit"] }));
}

/** @type {Runner} */
export const runNative = (simulator, scenario) => runProcess("target/release/schedlab-bench", [simulator], scenario);

/** @type {Runner} */
export const runInNode = (simulator, scenario) => runProcess(process.execPath, ["simulate.js", simulator], scenario);

/** @type {Runner} */
export const runInNodeWithoutWarmup = (simulator, scenario) =>
  runProcess(process.execPath, ["simulate.js", simulator, "--cold"], scenario);

/**
 * Calls each function `roundCount` times, interleaved, and returns each one's result with the median time.
 * @template {{ seconds: number }} T
 * @param {(() => T | Promise<T>)[]} measureFunctions
 * @param {number} roundCount
 */
export async function measureMedians(measureFunctions, roundCount) {
  /** @type {T[][]} */
  const samples = measureFunctions.map(() => []);
  for (let round = 0; round < roundCount; round++) {
    for (const [index, measure] of measureFunctions.entries()) samples[index].push(await measure());
  }
  return samples.map((results) => results.sort((a, b) => a.seconds - b.seconds)[Math.floor(roundCount / 2)]);
}

/**
 * @param {string} name
 * @param {...string} cells
 */
export function printRow(name, ...cells) {
  console.log([name.padEnd(40), ...cells.map((cell) => cell.padStart(10))].join("  "));
}

/** @param {number} ratio */
export const formatRatio = (ratio) => `${ratio.toFixed(1)}×`;

/** @param {boolean} meetsTarget */
export const formatVerdict = (meetsTarget) => (meetsTarget ? "meets" : "MISSES");
