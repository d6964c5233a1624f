// Runs, in wasm, scenarios on both sides of each limit that takes seconds to reach, and inputs that expose quadratic costs.

import process from "node:process";
import { formatVerdict, printRow, runInNodeWithoutWarmup } from "./measure.js";
import { createExponential, createScenario } from "./workload.js";

const MAX_SECONDS = 20;
const MAX_BYTES = 2 ** 30;

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} createItem
 */
const createArray = (length, createItem) => Array.from({ length }, (_, index) => createItem(index));
/** @param {object} source @param {object} [settings] */
const createOneJobScenario = (source, settings) => ({ ...settings, sources: [{ name: "a", jobs: [{ size: 1 }], ...source }] });
/** @param {number} count */
const createRoundRobinScenario = (count) => createOneJobScenario({ jobs: [{ size: count }] }, { order: "round_robin", quantum: 1 });
/** @param {number} duration */
const createIdlePollScenario = (duration) => createOneJobScenario({}, { duration, dispatch: "poll", poll: { interval: 1 } });
/** @param {object} source @param {object} [settings] */
const createMillionJobScenario = (source, settings) => createScenario(1e6, { ...settings, sources: [source] });
/** @param {number} length */
const createLongTitleScenario = (length) => createOneJobScenario({}, { title: "x".repeat(length) });
const ENDLESS_RETRY = { attempts: 4e9, base: 0 };
const CHAINED_SOURCE = { name: "a", trigger: { after_finish: 0 }, size: 0 };

/** @type {[name: string, simulator: "summary" | "trace", create: () => object, expectedError?: string][]} */
const CASES = [
  ["2 million jobs, with records", "trace", () => createScenario(2e6)],
  ["one more", "trace", () => createScenario(2e6 + 1), "2,000,000 jobs"],
  ["2 million at once, with records", "trace", () => createScenario(2e6, { workers: "unlimited", order: "srtf", rate: 1e9 })],
  ["10 million jobs", "summary", () => createScenario(1e7)],
  ["one more", "summary", () => createScenario(1e7 + 1), "10,000,000 jobs"],
  ["10 million, all queued", "summary", () => createScenario(1e7, { rate: 4000 })],
  ["one more", "summary", () => createScenario(1e7 + 1, { rate: 4000 }), "10,000,000 jobs"],
  ["10 million, all queued, lottery", "summary", () => createScenario(1e7, { rate: 4000, order: "lottery", quantum: 2 })],
  ["jobs of zero duration, forever", "summary", () => ({ duration: 1, sources: [CHAINED_SOURCE] }), "10,000,000 jobs"],
  ["each start triggers another job", "summary", () => ({ duration: 1, workers: "unlimited", sources: [{ ...CHAINED_SOURCE, trigger: { after_start: 0 }, size: 1 }] }), "10,000,000 jobs"],
  ["10 million queued, a short quantum", "summary", () => createScenario(1e7, { rate: 4000, order: "round_robin", quantum: 1e-3 }), "100 million steps"],
  ["the same with jitter", "summary", () => createScenario(1e7, { rate: 4000, order: "round_robin", quantum: 1e-3, sources: [{ jitter: 5 }] }), "100 million steps"],
  ["the same in a lottery", "summary", () => createScenario(1e7, { rate: 4000, order: "lottery", quantum: 1e-3 }), "100 million steps"],
  ["4 million sources", "summary", () => ({ sources: createArray(4e6, () => ({ name: "" })) }), "100,000"],
  ["8 million slices", "trace", () => createRoundRobinScenario(8e6)],
  ["one more", "trace", () => createRoundRobinScenario(8e6 + 1), "8 million slices"],
  ["100 million steps", "summary", () => createRoundRobinScenario(1e8 - 1)],
  ["one more", "summary", () => createRoundRobinScenario(1e8), "100 million steps"],
  ["99 million idle polls", "trace", () => createIdlePollScenario(99e6)],
  ["101 million", "trace", () => createIdlePollScenario(101e6), "100 million steps"],
  ["10,000 pollers, forever", "trace", () => createOneJobScenario({}, { duration: 1e6, workers: 1e4, dispatch: "poll", poll: { interval: 1, jitter: 1, jitter_shape: "gaussian" } }), "100 million steps"],
  ["hrrn, overloaded", "trace", () => createScenario(1e6, { order: "hrrn", rate: 4000 }), "100 million steps"],
  ["boosts, overloaded", "trace", () => createScenario(1e6, { order: "mlfq", levels: [{ quantum: 1 }, { quantum: 9 }], boost: 1, rate: 4000 }), "100 million steps"],
  ["retries of zero duration", "summary", () => createOneJobScenario({ jobs: [{ size: 0 }], fail: 1, retry: ENDLESS_RETRY }), "100 million steps"],
  ["rejections of zero duration", "trace", () => createMillionJobScenario({ retry: ENDLESS_RETRY }, { queue_limit: { size: 0 } }), "100 million steps"],
  ["a retry storm", "summary", () => createMillionJobScenario({ retry: { ...ENDLESS_RETRY, base: 1, factor: 1, jitter: "full" } }, { rate: 4000, queue_limit: { size: 9 } }), "100 million steps"],
  ["a million in a lottery", "summary", () => createScenario(1e6, { order: "lottery", quantum: 1e-3, rate: 4000 }), "100 million steps"],
  ["10,000 hung under srtf", "trace", () => createMillionJobScenario({ hang: 1, size: { samples: [0, 1] } }, { order: "srtf", workers: 1e4, duration: 1e6 })],
  ["100,000 sources", "trace", () => createScenario(1e6, { sources: createArray(1e5, (index) => ({ reads: index ? "jobs" : "jobs 1" })) })],
  ["100,000 rare crons", "trace", () => ({ time_zone: "Europe/Berlin", sources: createArray(1e5, (index) => ({ name: `${index}`, trigger: { cron: "0 0 29 2 */7" }, count: 3, size: 1 })) })],
  ["100,000 scattered copies of a cron", "trace", () => ({ time_zone: "Europe/Berlin", duration: "36500d", sources: [{ name: "a", copies: 1e5, from: createExponential(1e9), trigger: { cron: "0 0 29 2 *" }, size: 1 }] })],
  ["a mix of 500,000", "trace", () => createMillionJobScenario({ trigger: { gap: { mix: createArray(5e5, (index) => ({ weight: 1, of: index % 3 })) } } })],
  ["a sequence of a million", "trace", () => createMillionJobScenario({ size: { sequence: createArray(1e6, (index) => index % 3) } })],
  ["500,000 outages", "trace", () => createScenario(1e6, { outages: createArray(5e5, (index) => ({ from: index, to: index + 0.5 })) })],
  ["500,000 worker changes", "trace", () => createScenario(1e6, { worker_changes: createArray(5e5, (at) => ({ at, workers: 3 + (at % 3) })) })],
  ["a list of 1.5 million jobs", "trace", () => createOneJobScenario({ jobs: createArray(1.5e6, (at) => ({ at, size: 0.5 })) })],
  ["a file of 50 MB", "summary", () => createLongTitleScenario(49.9e6)],
  ["a larger one", "summary", () => createLongTitleScenario(50e6), "50 MB"],
];

/** @type {import("./measure.js").Section} */
export function measureLimits() {
  printRow("Limits", "result", "CPU s", "MiB", `within ${MAX_SECONDS} s and 1 GiB`);
  for (const [name, simulator, create, expectedError] of CASES) {
    const { cpuSeconds, peakBytes, problem } = runInNodeWithoutWarmup(simulator, create());
    const isExpected = expectedError ? Boolean(problem?.includes(expectedError)) : !problem;
    const verdict = formatVerdict(isExpected && cpuSeconds <= MAX_SECONDS && peakBytes <= MAX_BYTES);
    const details = isExpected ? "" : (problem ?? "");
    printRow(name, problem ? "rejected" : "ran", cpuSeconds.toFixed(1), (peakBytes / 2 ** 20).toFixed(0), verdict, details);
    if (!isExpected) process.exitCode = 1;
  }
}
