// The engine's acceptance cases, run through the built JavaScript API.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { schedlab } from "./dist.js";

const CASE_DIRECTORY = new URL("../../crates/engine/tests/cases/", import.meta.url);
const TOLERANCE = 1e-5;

function assertNear(actual, expected, description) {
  if (expected === null) return assert.equal(actual ?? null, null, description);
  const [low, high] = Array.isArray(expected) ? expected : [expected - TOLERANCE, expected + TOLERANCE];
  assert.ok(typeof actual === "number" && low <= actual && actual <= high, `${description} is ${actual}, not ${expected}`);
}

function checkJobs(jobs, { unit = 1, starts, dues, input_ages, slices, finishes = {} }) {
  const started = jobs.filter((job) => job.start !== null);
  const columns = [
    ["start", started, starts],
    ["due", started, dues],
    ["input_age", jobs.filter((job) => job.input_age !== null), input_ages],
  ];
  for (const [field, rows, expected] of columns.filter((column) => column[2])) {
    assert.equal(rows.length, expected.length, `the number of jobs with a ${field}`);
    rows.forEach((job, index) => assertNear(job[field] / unit, expected[index], `the ${field} of job ${job.id}`));
  }
  if (slices) {
    const actual = jobs.flatMap((job) => job.slices.map(({ worker, start, end }) => [worker, start / unit, end / unit]));
    assert.deepEqual(actual, slices);
  }
  for (const [name, finish] of Object.entries(finishes)) {
    assertNear(jobs.find((job) => job.name === name).finish, finish, `the finish of ${name}`);
  }
}

async function checkCase({ scenario, seeds, expect }) {
  if (expect.problem != null) {
    const isExpectedProblem = ({ path, message }) => path.includes(expect.problem) && message.length > 0;
    return assert.rejects(schedlab.simulate(scenario), (error) => error.problems.some(isExpectedProblem));
  }
  const runs = await Promise.all(
    seeds
      ? Array.from({ length: seeds }, (_, index) => schedlab.simulate({ ...scenario, seed: index + 1 }, { jobs: false }))
      : [schedlab.simulate(scenario)],
  );
  checkJobs(runs[0].jobs ?? [], expect);
  for (const [path, expected] of Object.entries(expect.summary ?? {})) {
    const values = runs.map(({ summary }) => path.split(".").reduce((value, key) => value?.[key], summary));
    assertNear(values.sort((a, b) => a - b)[values.length >> 1], expected, path);
  }
}

const files = readdirSync(CASE_DIRECTORY).filter((file) => file.endsWith(".json"));
assert.notEqual(files.length, 0, "there are no cases");
for (const file of files) {
  describe(file, () => {
    for (const testCase of JSON.parse(readFileSync(new URL(file, CASE_DIRECTORY), "utf8"))) test(testCase.name, () => checkCase(testCase));
  });
}
