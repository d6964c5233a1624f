// Files like these are published: add to the directory, and never change or remove one.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import test from "node:test";
import { schedlab } from "./dist.js";

const FILE_DIRECTORY = new URL("files-format-1/", import.meta.url);

/** When each done job finishes, by arithmetic. */
const EXPECTED_FINISH_TIMES = {
  // A and B, then C and D, then E.
  "waves.json": [1, 2, 3, 5, 7],
  // Only every third trigger arrives after the previous run has finished.
  "repack.json": [7, 16, 25, 34, 43].map((hours) => hours * 3600),
  // The run held since 09:20 starts as the first ends.
  "cronjob.json": [24 * 60, 48 * 60],
  // A A B B A A B A.
  "round-robin.json": [8, 7],
};

for (const name of readdirSync(FILE_DIRECTORY)) {
  test(`the format 1 file ${name} still gives its result`, async () => {
    const { jobs } = await schedlab.simulate(readFileSync(new URL(name, FILE_DIRECTORY), "utf8"));
    assert.deepEqual(jobs.filter(({ outcome }) => outcome === "done").map(({ finish }) => finish), EXPECTED_FINISH_TIMES[name]);
  });
}
