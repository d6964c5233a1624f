import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, schedlab } from "./dist.js";

const { find, simulate, sweep } = schedlab;

const batchArrivals = { duration: "1h", sources: [{ name: "reports", copies: 6, trigger: { every: "1m" }, size: 5 }] };
const poissonArrivals = {
  duration: "2h",
  warmup: "5m",
  sources: [{ name: "requests", trigger: { gap: { exponential: { mean: 1 } } }, size: { exponential: { mean: 2 } } }],
};

test("a sweep matches arithmetic", async () => {
  const { setting, figure, points } = await sweep(batchArrivals, { setting: "workers", to: 6, figure: "queued.max" });
  assert.deepEqual([setting, figure], ["workers", { path: "queued.max", label: "longest time queued", unit: "seconds" }]);
  assert.deepEqual(points.map(({ value }) => value), [1, 2, 3, 4, 5, 6]);
  assert.deepEqual(points.map(({ mean }) => mean), [25, 10, 5, 5, 5, 0]);
});

test("a point is the mean of the runs that simulate gives, and has the theoretical value", async () => {
  const { points } = await sweep({ ...poissonArrivals, seed: 7 }, { setting: "workers", values: [2, 3], seeds: 2 });
  // A study stops the triggers at `duration`, and runs until every job has finished.
  const drained = { ...poissonArrivals, duration: null, workers: 3, sources: [{ ...poissonArrivals.sources[0], until: "2h" }] };
  const runs = await Promise.all([7, 8].map((seed) => simulate({ ...drained, seed }, { jobs: false })));
  const [first, second] = runs.map(({ summary }) => summary.queued.mean);
  assert.deepEqual([points[0].unstable, points[0].mean], [true, null]);
  assert.ok(Math.abs(points[1].mean - (first + second) / 2) < 1e-12);
  assert.ok(Math.abs(points[1].high - points[1].mean - (12.7062 * Math.abs(first - second)) / 2) < 1e-9);
  assert.ok(Math.abs(points[1].theory - 8 / 9) < 1e-12 && points[1].formula === "Erlang C");
});

test("find gives Erlang C's worker count and the verdict at each value", async () => {
  // By Erlang C, the 99th percentile is 2.86 s with four workers and 1.19 s with five.
  const { answer, points } = await find(poissonArrivals, { setting: "workers", figure: "queued.p99", under: "2s" });
  assert.equal(answer.value, 5);
  assert.deepEqual(points.slice(0, 5).map(({ verdict }) => verdict), ["unstable", "unstable", "misses", "misses", "meets"]);
});

test("a sweep inside a long job list keeps the other fields of the job", async () => {
  const firstJob = { size: { uniform: { min: 100, max: 100 } } };
  const jobs = [firstJob, ...Array.from({ length: 100_000 }, () => ({ size: 0 }))];
  const setting = "sources[0].jobs[0].size.uniform.max";
  const options = { setting, values: [102], figure: "makespan", seeds: 2 };
  const { points } = await sweep({ workers: 2, sources: [{ name: "a", jobs }] }, options);
  assert.ok(points[0].mean > 100 && points[0].mean < 102, `${points[0].mean}`);
});

test("a study runs in the scenario's time zone", async () => {
  const source = { name: "nightly", trigger: { cron: "30 2 * * *" }, size: 1 };
  const autumn = { start: "2023-10-29", time_zone: "Europe/Berlin", duration: "1d", sources: [source] };
  const { points } = await sweep(autumn, { setting: "dst_repeat", values: ["once", "twice"], figure: "jobs" });
  assert.deepEqual(points.map(({ mean }) => mean), [1, 2]);
});

test("progress is reported, and a signal stops the study", async () => {
  const progress = [];
  await sweep(batchArrivals, { setting: "workers", to: 3, onProgress: ({ done, total }) => progress.push(`${done}/${total}`) });
  assert.deepEqual(progress, ["0/3", "1/3", "2/3", "3/3"]);

  const controller = new AbortController();
  let measured = 0;
  const onProgress = ({ done }) => (measured = done) === 2 && controller.abort();
  await assert.rejects(sweep(batchArrivals, { setting: "workers", to: 9, signal: controller.signal, onProgress }), { name: "AbortError" });
  await assert.rejects(sweep(batchArrivals, { setting: "workers", signal: controller.signal }), { name: "AbortError" });
  assert.equal(measured, 2);
});

test("invalid options are rejected with their path", async () => {
  await assertProblem(sweep(batchArrivals), "options.setting", /required/);
  await assertProblem(sweep({}, { setting: "workers" }), "sources");
  await assertProblem(sweep(batchArrivals, { setting: "workers", to: Infinity }), "options.to");
  await assertProblem(sweep(batchArrivals, { setting: "workers", onProgress: 1 }), "options.onProgress");
  await assertProblem(find(batchArrivals, { setting: "workers" }), "options.under");
  await assertProblem(sweep(poissonArrivals, { setting: "workers", to: 200, step: 1, seeds: 1000 }), "options.seeds", /billion/);
});
