import assert from "node:assert/strict";
import test from "node:test";
import { assertProblem, schedlab } from "./dist.js";

const { importJobs, importSchedule, simulate } = schedlab;

test("a textbook table becomes a scenario that runs", async () => {
  const { jobs } = await simulate(await importJobs("Process,Arrival,Burst\nP1,0,5\nP2,1,3\n"));
  assert.deepEqual(jobs.map(({ name, finish }) => [name, finish]), [["P1", 5], ["P2", 8]]);
});

test("a crontab becomes a scenario that runs", async () => {
  const scenario = await importSchedule("0 */6 * * * /usr/bin/backup\n");
  const { jobs } = await simulate({ ...scenario, duration: "24h" });
  assert.deepEqual(jobs.map(({ due }) => due / 3600), [0, 6, 12, 18]);
});

test("an invalid row is reported with its line", () => assert.rejects(importJobs("Process,Arrival,Burst\nP1,0,5\nP2,1,soon\n"), /line 3/i));

test("a non-string input is rejected", () => assertProblem(importJobs(new Uint8Array(3)), "", /string/));

test("an invalid option is reported by its name, without a position or a Rust type", async () => {
  const table = "burst\n5";
  await assertProblem(importJobs(table, { workers: "two" }), "options", /^`workers`: invalid type: string "two", expected a positive integer$/);
  await assertProblem(importJobs(table, { columns: [{ unit: "years" }] }), "options", /^`columns\[0\]\.unit`: unknown variant `years`.*`d`, `w`$/);
  await assertProblem(importSchedule("@daily a", { typical: true }), "options", /^`typical`: expected a duration, such as 90 or "1h 30m"$/);
});
