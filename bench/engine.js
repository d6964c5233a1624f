// The engine's speed and memory targets. Speeds depend on the machine, so each target is a ratio from one run.

import { formatRatio, formatVerdict, measureMedians, printRow, runInNode, runNative } from "./measure.js";
import { EXPECTED_MEAN_WAIT, ORDERS, VARIANTS, createScenario } from "./workload.js";

/** @import { Section } from "./measure.js" */

const MAX_EVENT_COST_RATIO = 4;
const MAX_TRACE_BYTES_PER_JOB = 100;
/** For ten times the jobs. */
const MAX_GROWTH_RATIO = 15;
/** For ten times the jobs, in orders whose ranks change while jobs wait. */
const MAX_RERANKING_GROWTH_RATIO = 20;

const COMPETITORS = [
  { name: "simcore", run: runNative, simulator: "simcore" },
  { name: "odem-rs", run: runNative, simulator: "odem-rs" },
  { name: "simjs", run: runInNode, simulator: "simjs" },
  { name: "Schedlab, native, no records", run: runNative, simulator: "summary", minSpeedup: 2, peers: ["simcore", "odem-rs"] },
  { name: "Schedlab, native, full trace", run: runNative, simulator: "trace" },
  { name: "Schedlab, wasm, no records", run: runInNode, simulator: "summary", minSpeedup: 20, peers: ["simjs"] },
  { name: "Schedlab, wasm, full trace", run: runInNode, simulator: "trace", minSpeedup: 10, peers: ["simjs"] },
];

/** @type {Section} */
export async function measurePeers({ jobCount, roundCount }) {
  const scenario = createScenario(jobCount);
  const measurements = await measureMedians(COMPETITORS.map(({ run, simulator }) => () => run(simulator, scenario)), roundCount);
  const jobsPerSecond = Object.fromEntries(COMPETITORS.map(({ name }, index) => [name, jobCount / measurements[index].seconds]));
  // Four standard errors: at this load, the mean wait of a million jobs varies by about 2.5%.
  const tolerance = 0.1 * Math.sqrt(1e6 / jobCount);

  printRow(`M/M/4 (mean wait ${EXPECTED_MEAN_WAIT} in theory)`, "M jobs/s", "mean wait");
  for (const [index, { name, minSpeedup, peers }] of COMPETITORS.entries()) {
    const { meanWait } = measurements[index];
    if (meanWait != null && !(Math.abs(meanWait / EXPECTED_MEAN_WAIT - 1) < tolerance)) {
      throw new Error(`${name} reported a mean wait of ${meanWait}, but ${EXPECTED_MEAN_WAIT} is expected.`);
    }
    let comparison = "";
    if (peers) {
      const [fastestPeer] = peers.toSorted((a, b) => jobsPerSecond[b] - jobsPerSecond[a]);
      const speedup = jobsPerSecond[name] / jobsPerSecond[fastestPeer];
      comparison = `${speedup.toFixed(2)}× ${fastestPeer}: ${formatVerdict(speedup >= minSpeedup)} the target of ${minSpeedup}×`;
    }
    printRow(name, (jobsPerSecond[name] / 1e6).toFixed(2), meanWait?.toFixed(3) ?? "", comparison);
  }
}

/**
 * The median seconds of each scenario: one array from the native build, and one from wasm.
 * @param {object[]} scenarios
 * @param {number} roundCount
 */
async function measureOnBothTargets(scenarios, roundCount) {
  const secondsByTarget = [];
  for (const run of [runNative, runInNode]) {
    const measurements = await measureMedians(scenarios.map((scenario) => () => run("summary", scenario)), roundCount);
    secondsByTarget.push(measurements.map(({ seconds }) => seconds));
  }
  return secondsByTarget;
}

/**
 * @param {string} name
 * @param {number[]} ratios
 * @param {number} maxRatio
 */
function printRatios(name, ratios, maxRatio) {
  printRow(name, ...ratios.map(formatRatio), `${maxRatio}×`, formatVerdict(Math.max(...ratios) <= maxRatio));
}

/** @type {Section} */
export async function measureVariants({ jobCount, roundCount }) {
  const scenarios = Object.values(VARIANTS).map((overrides) => createScenario(jobCount, overrides));
  const eventCounts = scenarios.map((scenario) => runNative("trace-size", scenario).events);
  const secondsByTarget = await measureOnBothTargets(scenarios, roundCount);
  const costsByTarget = secondsByTarget.map((times) => times.map((seconds, index) => seconds / eventCounts[index]));

  printRow("Cost per event, relative to fifo", "native", "wasm", "at most");
  for (const [index, name] of Object.keys(VARIANTS).entries()) {
    printRatios(name, costsByTarget.map((costs) => costs[index] / costs[0]), MAX_EVENT_COST_RATIO);
  }
}

/** @type {Section} */
export async function measureGrowth({ jobCount, roundCount }) {
  /** @type {{ name: string, create: (jobCount: number) => object, maxRatio: number }[]} */
  const cases = [{ name: "M/M/4", create: createScenario, maxRatio: MAX_GROWTH_RATIO }];
  for (const [name, overrides] of Object.entries(ORDERS).filter(([name]) => name !== "hrrn")) {
    // A boost visits every waiting job, so both run lengths get the same number of boosts.
    const create = (/** @type {number} */ count) => createScenario(count, { ...overrides, rate: 40, boost: count / 40 });
    cases.push({ name: `overloaded, ${name}`, create, maxRatio: MAX_GROWTH_RATIO });
  }
  for (const [name, overrides] of Object.entries({ hrrn: ORDERS.hrrn, "mlfq, a boost every 10 s": { ...ORDERS.mlfq, boost: 10 } })) {
    // A quadratic cost would exceed the step limit with more jobs.
    const create = (/** @type {number} */ count) => createScenario(count / 50, { ...overrides, rate: 4.8 });
    cases.push({ name: `120% load, ${name}`, create, maxRatio: MAX_RERANKING_GROWTH_RATIO });
  }

  printRow("Time for ten times the jobs", "native", "wasm", "at most");
  for (const { name, create, maxRatio } of cases) {
    const secondsByTarget = await measureOnBothTargets([create(jobCount / 10), create(jobCount)], roundCount);
    printRatios(name, secondsByTarget.map(([shortRun, longRun]) => longRun / shortRun), maxRatio);
  }
}

/** @type {Section} */
export function measureMemory({ jobCount }) {
  printRow("Memory with the full trace", "bytes/job", `at most ${MAX_TRACE_BYTES_PER_JOB}`);
  for (const [name, overrides] of Object.entries({ "M/M/4": {}, overloaded: { rate: 40 } })) {
    const bytesPerJob = runNative("trace-size", createScenario(jobCount, overrides)).traceBytes / jobCount;
    printRow(name, bytesPerJob.toFixed(1), formatVerdict(bytesPerJob <= MAX_TRACE_BYTES_PER_JOB));
  }
}
