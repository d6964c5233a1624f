// The worker pool and the downloads that the Rust UI calls through services.js.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { ticks } from "../scenarios.js";
import { openHostPage, openPage, serveSite, createStrictPolicy } from "./harness.js";

/** Defines `services` in the page, and `simulate`, which simulates in a worker and resolves to the makespan or the error. */
async function installServices({ page, site }) {
  await page.evaluate(async (url) => {
    window.services = await import(url);
    window.simulate = (scenario, signal) =>
      window.services.callWorker("kernel", "simulate", [JSON.stringify(scenario), false], signal).then(
        ({ resultJson }) => JSON.parse(resultJson).summary.makespan,
        ({ name, problems }) => problems?.[0] ?? name,
      );
  }, `${site.url}js/services.js`);
  return { page, site, simulate: (scenario) => page.evaluate((input) => window.simulate(input), scenario) };
}

async function openSameOriginPage(t) {
  const site = await serveSite(t, { basePath: "/sub/", files: { "blank.html": "<!doctype html>" } });
  const page = await openPage(t);
  await page.goto(`${site.url}blank.html`);
  return { page, site };
}

for (const [originName, openOrigin] of [["the site's origin", openSameOriginPage], ["another origin", (t) => openHostPage(t, "")]]) {
  test(`on ${originName}, workers handle concurrent calls, load a zone and report problems`, async (t) => {
    const { simulate, site } = await installServices(await openOrigin(t));
    const counts = [1, 2, 3, 4, 5, 6, 7, 8];
    assert.deepEqual(await Promise.all(counts.map((count) => simulate(ticks(count)))), counts.map((count) => 2 * count));
    assert.equal(site.servedFiles.filter(({ name }) => name === "kernel_bg.wasm").length, 1);
    assert.equal(await simulate(ticks(3, { time_zone: "Europe/Berlin" })), 6);
    assert.equal((await simulate(ticks(3, { workers: 0 }))).path, "workers");
  });
}

test("aborting rejects active and queued calls, and the next call succeeds", async (t) => {
  const { page, simulate } = await installServices(await openSameOriginPage(t));
  await simulate(ticks(1));
  const closed = page.workers()[0].waitForEvent("close");
  const outcomes = await page.evaluate((scenario) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort());
    return Promise.all(Array.from({ length: 6 }, () => window.simulate(scenario, controller.signal)));
  }, ticks(9_000_000));
  assert.deepEqual(outcomes, Array(6).fill("AbortError"));
  await closed;
  assert.equal(await simulate(ticks(3)), 6);
});

test("an idle worker is terminated", async (t) => {
  const { page, simulate } = await installServices(await openSameOriginPage(t));
  await page.clock.install();
  await simulate(ticks(1));
  await Promise.all([page.workers()[0].waitForEvent("close"), page.clock.fastForward(11_000)]);
  assert.equal(await simulate(ticks(3)), 6);
});

test("a worker that crashes rejects its call, and the next call succeeds", async (t) => {
  const { page, simulate } = await installServices(await openSameOriginPage(t));
  await simulate(ticks(1));
  await page.workers()[0].evaluate(() => void (self.onmessage = () => reportError(new Error("dead"))));
  assert.match((await simulate(ticks(3))).message, /worker stopped/);
  assert.equal(await simulate(ticks(3)), 6);
});

test("the error names a content security policy that forbids workers", async (t) => {
  const policy = (origin) => createStrictPolicy(origin).replace(/worker-src.*/, "");
  const { simulate } = await installServices(await openHostPage(t, "", { policy, expectedErrors: [/Content Security Policy/] }));
  assert.match((await simulate(ticks(1))).message, /worker-src/);
});

test("text downloads unchanged, and an SVG as a PNG of twice its size", async (t) => {
  const { page } = await installServices(await openSameOriginPage(t));
  const captureFile = async (action) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.evaluate(action)]);
    return [download.suggestedFilename(), readFileSync(await download.path())];
  };
  assert.deepEqual((await captureFile(() => window.services.downloadFile("a.csv", "text/csv", "é,1\n"))).map(String), ["a.csv", "é,1\n"]);
  const [name, png] = await captureFile(() => window.services.downloadPng("a.png", '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>'));
  assert.deepEqual([name, png.toString("ascii", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["a.png", "PNG", 60, 40]);
});
