// Times the JavaScript API in Node on a small and a large input. Targets are multiples of the unit cost: the time of
// the standard workload with as many jobs and `{jobs: false}`.

import { formatRatio, formatVerdict, measureMedians, printRow } from "./measure.js";
import { importFromSite } from "./site.js";
import { createScenario } from "./workload.js";

const SMALL_JOB_COUNT = 5_000;
const LARGE_JOB_COUNT = 500_000;

/**
 * @typedef {object} Task
 * @property {string} name
 * @property {(jobCount: number) => unknown} createInput
 * @property {(input: any) => Promise<unknown>} run
 * @property {number} [maxUnitCosts] The target for the large input.
 */

/** @param {number} rowCount */
function createJobLog(rowCount) {
  const formatTimestamp = (/** @type {number} */ offsetMs) => new Date(Date.UTC(2025, 2, 3) + offsetMs).toISOString();
  const rows = Array.from({ length: rowCount }, (_, index) => {
    const enqueuedMs = 170 * index;
    const startedMs = enqueuedMs + 40;
    const finishedMs = startedMs + ((index * 7919) % 900);
    return [`job-${index}`, ...[enqueuedMs, startedMs, finishedMs].map(formatTimestamp)].join(",");
  });
  return ["name,enqueued,started,finished", ...rows].join("\n");
}

/**
 * @param {Task} task
 * @param {unknown} input
 */
async function timeTask(task, input) {
  const startMs = performance.now();
  await task.run(input);
  return { seconds: (performance.now() - startMs) / 1000 };
}

/** @type {import("./measure.js").Section} */
export async function measureApi({ roundCount }) {
  const api = await importFromSite("schedlab.js");
  const { callExport } = await importFromSite("js/programs.js");
  /** @type {Task[]} */
  const tasks = [
    { name: "simulate, no records (the unit cost)", createInput: createScenario, run: (scenario) => api.simulate(scenario, { jobs: false }) },
    { name: "simulate, with per-job records", createInput: createScenario, run: api.simulate, maxUnitCosts: 6 },
    { name: "renderSvg", createInput: createScenario, run: api.renderSvg },
    { name: "jobs as CSV", createInput: createScenario, run: (scenario) => callExport("kernel", "jobs_csv", [JSON.stringify(scenario)]) },
    { name: "importJobs, three timestamps a row", createInput: createJobLog, run: api.importJobs, maxUnitCosts: 12 },
    {
      name: "sweep, over 5 values and 10 seeds",
      createInput: (jobCount) => createScenario(jobCount / 50),
      run: (scenario) => api.sweep(scenario, { setting: "workers", from: 4, to: 8, seeds: 10 }),
    },
  ];

  const results = [];
  for (const jobCount of [SMALL_JOB_COUNT, LARGE_JOB_COUNT]) {
    const inputs = tasks.map((task) => task.createInput(jobCount));
    results.push(await measureMedians(tasks.map((task, index) => () => timeTask(task, inputs[index])), roundCount));
  }
  const [smallResults, largeResults] = results;

  const headers = [SMALL_JOB_COUNT, LARGE_JOB_COUNT].map((jobCount) => jobCount.toLocaleString("en"));
  printRow("Milliseconds, by number of jobs", ...headers, "unit costs", "at most");
  for (const [index, { name, maxUnitCosts }] of tasks.entries()) {
    const times = [smallResults[index], largeResults[index]].map(({ seconds }) => (seconds * 1000).toFixed(1));
    const unitCosts = largeResults[index].seconds / largeResults[0].seconds;
    const target = maxUnitCosts ? [`${maxUnitCosts}×`, formatVerdict(unitCosts <= maxUnitCosts)] : [];
    printRow(name, ...times, formatRatio(unitCosts), ...target);
  }
}
