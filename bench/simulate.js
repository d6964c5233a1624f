// `node simulate.js SIMULATOR [--cold]` times one run of the scenario on standard input, and prints a Measurement
// (see measure.js) as JSON.

import { createRequire } from "node:module";
import process from "node:process";
import { text } from "node:stream/consumers";
import { importFromSite } from "./site.js";
import { ARRIVAL_RATE, SERVICE_RATE, WORKER_COUNT, createScenario } from "./workload.js";

const WARMUP_JOB_COUNT = 200_000;

/**
 * Runs a scenario, and returns the mean wait if the simulator reports one.
 * @typedef {(scenarioText: string) => Promise<number | void>} Simulator
 */

/** @returns {Promise<Simulator>} */
async function loadSimjs() {
  // The package exports itself only as `window.Sim`.
  const window = /** @type {any} */ (globalThis.window = /** @type {any} */ ({}));
  createRequire(import.meta.url)("simjs");
  const { Entity, Facility, Random, Sim } = window.Sim;
  return async (scenarioText) => {
    const jobCount = JSON.parse(scenarioText).sources[0].count;
    const random = new Random(1);
    const facility = new Facility("workers", Facility.FCFS, WORKER_COUNT);
    /** @type {number[]} */
    const waits = [];
    let arrivalCount = 0;
    class Source extends Entity {
      start() {
        const size = random.exponential(SERVICE_RATE);
        const finishTimeWithoutWait = this.time() + size;
        this.useFacility(facility, size).done(() => waits.push(this.time() - finishTimeWithoutWait));
        if (++arrivalCount < jobCount) this.setTimer(random.exponential(ARRIVAL_RATE)).done(this.start);
      }
    }
    const simulation = new Sim();
    simulation.addEntity(Source);
    simulation.simulate(Infinity);
    return waits.reduce((sum, wait) => sum + wait) / waits.length;
  };
}

/** @returns {Promise<Simulator>} */
async function loadSummarySimulator() {
  const { simulate } = await importFromSite("schedlab.js");
  return async (scenarioText) => (await simulate(scenarioText, { jobs: false })).summary.wait?.mean;
}

/**
 * Produces the serialized run that the charts draw. Only Rust decodes it, so there is no mean wait to check.
 * @returns {Promise<Simulator>}
 */
async function loadTraceSimulator() {
  const { callExport } = await importFromSite("js/programs.js");
  return async (scenarioText) => void (await callExport("kernel", "trace", [scenarioText]));
}

/** @type {Record<string, () => Promise<Simulator>>} */
const LOADERS = { simjs: loadSimjs, summary: loadSummarySimulator, trace: loadTraceSimulator };

const [simulatorName, coldFlag] = process.argv.slice(2);
const simulate = await LOADERS[simulatorName]();
const scenarioText = await text(process.stdin);
if (coldFlag !== "--cold") {
  // Every simulator gets the same runs for JIT compilation and memory growth.
  await simulate(JSON.stringify(createScenario(WARMUP_JOB_COUNT)));
  await simulate(scenarioText);
}

const startMs = performance.now();
const startCpuUsage = process.cpuUsage();
const result = await simulate(scenarioText).then((meanWait) => ({ meanWait }), (error) => ({ problem: error.message }));
const seconds = (performance.now() - startMs) / 1000;
const { user, system } = process.cpuUsage(startCpuUsage);
const peakBytes = process.resourceUsage().maxRSS * 1024;
console.log(JSON.stringify({ seconds, cpuSeconds: (user + system) / 1e6, peakBytes, ...result }));
