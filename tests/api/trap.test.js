// This test has its own file, because it must make the process's first call.

import assert from "node:assert/strict";
import test from "node:test";
import { ticks } from "../scenarios.js";
import { assertProblem, schedlab } from "./dist.js";

test("calls after a trap get a fresh instance", async (t) => {
  const { instantiate } = WebAssembly;
  const trap = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  const instantiateBroken = async (module, imports) => {
    const { exports } = await instantiate(module, imports);
    return { module, instance: { exports: { ...exports, simulate: trap } } };
  };
  t.mock.method(WebAssembly, "instantiate", instantiateBroken, { times: 1 });
  const run = () => schedlab.simulate(ticks(3));
  const [first, second] = [run(), run()];
  await assertProblem(first, "", /stopped unexpectedly/);
  assert.equal((await second).summary.makespan, 6);
});
