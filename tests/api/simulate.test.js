import assert from "node:assert/strict";
import test from "node:test";
import { ticks } from "../scenarios.js";
import { assertProblem, schedlab } from "./dist.js";

const { simulate } = schedlab;

test("a run gives plain objects", async () => {
  const { summary, jobs, notes } = await simulate(ticks(2));
  assert.deepEqual(jobs[1], {
    id: 1,
    name: "tick 2",
    source: "tick",
    copy: 0,
    due: 1,
    size: 2,
    start: 2,
    finish: 4,
    outcome: "done",
    attempts: 1,
    slices: [{ worker: 0, start: 2, end: 4 }],
    input_age: null,
  });
  assert.equal(summary.sources.tick.outcomes.done, 2);
  assert.deepEqual(notes, []);
});

test("records keep their own slices, source, copy and nulls", async () => {
  const sources = [
    { name: "long", jobs: [{ size: 3 }] },
    { name: "late", copies: 2, reads: "long", jobs: [{ at: 5, size: 9 }] },
  ];
  const { jobs } = await simulate({ duration: 6, order: "round_robin", quantum: 2, sources });
  const pickFields = (job) => [job.source, job.copy, job.start, job.finish, job.outcome, job.slices.map(({ end }) => end), job.input_age];
  assert.deepEqual(jobs.map(pickFields), [
    ["long", 0, 0, 3, "done", [2, 3], null],
    ["late", 0, 5, null, "running", [6], 2],
    ["late", 1, null, null, "waiting", [], null],
  ]);
});

test("JSON text gives what an object gives", async () => {
  assert.deepEqual(await simulate(JSON.stringify(ticks(3))), await simulate(ticks(3)));
});

test("jobs: false gives the same summary and no records", async () => {
  const summaryOnly = await simulate(ticks(3), { jobs: false });
  assert.deepEqual(summaryOnly.summary, (await simulate(ticks(3))).summary);
  assert.equal(summaryOnly.jobs, undefined);
});

test("a scenario is read when the call is made", async () => {
  const scenario = ticks(3);
  const runs = await Promise.all([1, 2].map((workers) => simulate(Object.assign(scenario, { workers }))));
  assert.deepEqual(runs.map(({ summary }) => summary.makespan), [6, 4]);
});

const NON_JSON_VALUES = [
  [NaN, "NaN"],
  [Infinity, "Infinity"],
  [-Infinity, "-Infinity"],
  [() => "sjf", "a function"],
  [Symbol("sjf"), "a symbol"],
  [2n, "a bigint"],
  [new Map(), "an instance of Map"],
];
for (const [value, description] of NON_JSON_VALUES) {
  test(`${description} is rejected at its path`, async () => {
    const message = new RegExp(`^must be a JSON value, not ${description}$`);
    await assertProblem(simulate(ticks(1, { order: value })), "order", message);
    const sources = [{ name: "a", jobs: [] }, { name: "b", jobs: [{ size: 1 }, { size: 1, deadline: value }] }];
    await assertProblem(simulate({ sources }), "sources[1].jobs[1].deadline", message);
  });
}

test("undefined omits a property, but is rejected in an array", async () => {
  assert.deepEqual(await simulate(ticks(2, { order: undefined })), await simulate(ticks(2)));
  await assertProblem(simulate({ sources: [undefined] }), "sources[0]", /not undefined/);
});

test("a value that is not a scenario is rejected, and the module stays usable", async () => {
  const circular = {};
  circular.sources = circular;
  for (const scenario of [undefined, null, 7, [], "", "{", circular, () => {}]) {
    await assert.rejects(simulate(scenario), (error) => error.problems[0].message.length > 0 && !/unexpectedly/.test(error.message));
  }
  assert.equal((await simulate(ticks(3))).summary.makespan, 6);
});

test("a time zone loads when a scenario names one", async () => {
  // Berlin's clocks went forward on 31 March 2024, so noon came 11 hours after midnight.
  const sources = [{ name: "noon", trigger: { cron: "0 12 * * *" }, count: 1, size: 1 }];
  const { jobs } = await simulate({ start: "2024-03-31T00:00", time_zone: "Europe/Berlin", sources });
  assert.equal(jobs[0].due, 11 * 3600);
});

test("an unknown time zone is rejected", () => assertProblem(simulate(ticks(1, { time_zone: "Mars/Olympus" })), "time_zone"));

test("each source's time zone loads, and an unknown one is rejected at its path", async () => {
  const createSource = (time_zone) => ({ name: time_zone, time_zone, trigger: { cron: "0 12 * * *" }, count: 1, size: 1 });
  const { jobs } = await simulate({ sources: ["Asia/Tokyo", "Europe/Berlin", "UTC"].map(createSource) });
  assert.deepEqual(jobs.map(({ due }) => due / 3600), [3, 11, 12]);
  await assertProblem(simulate({ sources: ["Asia/Tokyo", "Mars/Olympus"].map(createSource) }), "sources[1].time_zone", /IANA/);
});

test("the notes of a run repeat the scenario's", async () => {
  assert.deepEqual((await simulate(ticks(1, { notes: ["An assumption"] }))).notes, ["An assumption"]);
});
