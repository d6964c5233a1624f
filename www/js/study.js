// Runs a sweep or a search: the kernel plans which values to measure, and Web Workers measure them.

import { ProblemError, scenarioText, toJson } from "./problems.js";
import { callExport } from "./programs.js";

/** @import { Point, Report, StudyControls } from "../types/study.js" */

/**
 * @param {"sweep" | "find"} kind
 * @param {unknown} scenario
 * @param {StudyControls} [options] Its other properties are the options of the study.
 * @returns {Promise<Report>}
 */
export async function runStudy(kind, scenario, options) {
  const { onProgress, signal, ...studyOptions } = options ?? {};
  if (onProgress != null && typeof onProgress !== "function") throwTypeProblem("onProgress", "a function");
  if (signal != null && !(signal instanceof AbortSignal)) throwTypeProblem("signal", "an AbortSignal");
  signal?.throwIfAborted();

  const studyArgs = [kind, scenarioText(scenario), toJson(studyOptions, "options")];
  const callWorker = globalThis.Worker ? (await import("./pool.js")).callWorker : createSerialCaller();
  const controller = new AbortController();
  const workSignal = signal ? AbortSignal.any([signal, controller.signal]) : controller.signal;
  /** @type {(exportName: string, input: unknown) => Promise<any>} */
  const callKernel = async (exportName, input) =>
    JSON.parse(await callWorker("kernel", exportName, [...studyArgs, toJson(input)], workSignal));

  /** @type {Point[]} */
  const points = [];
  try {
    for (;;) {
      const { values, report } = await callKernel("plan_study_step", points);
      workSignal.throwIfAborted();
      if (report) return report;
      const total = points.length + values.length;
      const reportProgress = () => onProgress?.({ done: points.length, total, points: [...points] });
      const measurePoint = async (/** @type {unknown} */ value) => {
        points.push(await callKernel("measure_study_point", value));
        workSignal.throwIfAborted();
        reportProgress();
      };
      reportProgress();
      await Promise.all(values.map(measurePoint));
    }
  } finally {
    // After one call fails, this cancels the others.
    controller.abort();
  }
}

/**
 * `runStudy` for the playground, which exchanges JSON text. Resolves to `[points, answer]`.
 * @param {"sweep" | "find"} kind
 * @param {string} scenarioJson
 * @param {string} optionsJson
 * @param {(doneCount: number, totalCount: number) => void} onProgress
 * @param {AbortSignal} signal
 */
export async function studyAsText(kind, scenarioJson, optionsJson, onProgress, signal) {
  /** @type {StudyControls} */
  const controls = { signal, onProgress: ({ done, total }) => onProgress(done, total) };
  const { points, answer } = await runStudy(kind, scenarioJson, { ...JSON.parse(optionsJson), ...controls });
  return toJson([points, answer]);
}

/**
 * @param {string} optionName
 * @param {string} expectedType
 * @returns {never}
 */
function throwTypeProblem(optionName, expectedType) {
  throw new ProblemError([{ path: `options.${optionName}`, message: `must be ${expectedType}` }]);
}

/**
 * The fallback without Web Workers: runs one call at a time on this thread, and yields before each so that it can be
 * aborted.
 * @returns {typeof import("./pool.js").callWorker}
 */
function createSerialCaller() {
  let lastCall = Promise.resolve();
  return (program, exportName, args, signal) => {
    lastCall = lastCall.then(async () => {
      await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      return callExport(program, exportName, args);
    });
    return lastCall;
  };
}
