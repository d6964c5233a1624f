// Monkey testing: seeded random input. MONKEY_ROUNDS sets its length, and MONKEY_SEED its seed.

import assert from "node:assert/strict";
import process from "node:process";
import { test } from "node:test";
import { openMoreSettings, openState, waitForValue } from "./playground.js";

const ROUND_COUNT = Number(process.env.MONKEY_ROUNDS ?? 8);
const SEED = Number(process.env.MONKEY_SEED ?? 1);

/** Runs in the page, which avoids a round trip for each action. */
async function performRandomActions({ seed, actionCount }) {
  const nextRandom = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pickRandom = (items) => items[Math.floor(nextRandom() * items.length)];
  const texts = ["0", "1", "3", "40", "2.5", "-1", "1e99", "90s", "2h", "1us", "", "x", "<b>", "* * * * *", "unlimited", "Europe/Berlin", "é😀"];
  const keys = [" ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "+", "+", "-", "0", "End", "Home"];
  // These leave the playground, or open a dialog or a download.
  const excludedLabels = /^(Save|Share|Embed|Import|Sweep|Find|Choose|Projector)/;
  const dispatchEvents = (element, ...types) => types.forEach((type) => element.dispatchEvent(new Event(type, { bubbles: true })));
  for (let step = 0; step < actionCount; step++) {
    const controls = [...document.querySelectorAll(".actions button, .playground :is(button, select, input:not([type=file]), canvas, .timeline)")];
    const element = pickRandom(controls.filter((control) => !excludedLabels.test(control.ariaLabel ?? control.textContent)));
    if (element.matches("button")) element.click();
    else if (element.matches(".timeline")) element.dispatchEvent(new KeyboardEvent("keydown", { key: pickRandom(keys), shiftKey: nextRandom() < 0.3 }));
    else if (element.matches("canvas")) {
      const { x, y, width, height } = element.getBoundingClientRect();
      element.dispatchEvent(new MouseEvent("click", { clientX: x + nextRandom() * width, clientY: y + nextRandom() * height }));
    } else {
      if (element.matches("select")) element.value = pickRandom(element.options).value;
      else element.value = element.type === "range" ? Math.round(nextRandom() * element.max) : element.type === "search" ? pickRandom([..."aeiort"]) : pickRandom(texts);
      dispatchEvents(element, "input", "change");
    }
    // Most invalid edits are undone. Otherwise the scenario would soon stay invalid, and no run would start.
    await new Promise((resolve) => setTimeout(resolve));
    if (document.querySelector(".stage .problems").textContent && nextRandom() < 0.8) document.querySelector('[aria-label="Undo"]').click();
  }
}

const readWasmMegabytes = (page) => page.evaluate(async () => (await (await import(new URL("app.js", location))).default()).memory.buffer.byteLength / 1e6);

test("random input causes no error, and the page does not keep growing", async (t) => {
  const page = await openState(t, null, { reducedMotion: "no-preference" });
  const devtools = await page.context().newCDPSession(page);
  await openMoreSettings(page);
  await page.waitForURL(/#1\./);
  const initialUrl = page.url();
  const samples = [];
  while (samples.length < ROUND_COUNT) {
    await page.evaluate(performRandomActions, { seed: SEED * 1000 + samples.length, actionCount: 120 });
    await page.waitForURL((url) => url.href !== initialUrl);
    // Each sample is taken on the same scenario, so that the samples are comparable.
    await page.evaluate((url) => (location.href = url), initialUrl);
    await waitForValue(() => page.locator(".chip button").allTextContents(), ["reports", "requests"]);
    await page.locator('.stage[aria-busy="false"]').waitFor();
    await devtools.send("HeapProfiler.collectGarbage");
    const { jsEventListeners, nodes } = await devtools.send("Memory.getDOMCounters");
    samples.push({ nodes, jsEventListeners, wasmMb: await readWasmMegabytes(page) });
  }
  t.diagnostic(`${samples.length} rounds; first ${JSON.stringify(samples[0])}, middle ${JSON.stringify(samples[samples.length >> 1])}, last ${JSON.stringify(samples.at(-1))}`);
  assert.ok(samples.at(-1).nodes < 3000 && samples.at(-1).jsEventListeners < 1000, JSON.stringify(samples));
  assert.ok(await page.locator(".sentence, .variant").first().textContent());
});

// Random input cannot test this: wasm memory never shrinks, so it tracks the largest run that happens to occur.
test("memory levels off while panels are repeatedly mounted and unmounted", async (t) => {
  const page = await openState(t, null);
  await openMoreSettings(page);
  const togglePanels = async (roundCount) => {
    const findButton = (name) => [...document.querySelectorAll("button")].find((button) => (button.ariaLabel ?? button.textContent) === name);
    for (let round = 0; round < roundCount; round++) {
      for (const name of ["Table of jobs", "Lane per job", "Add a source", "Undo"]) {
        findButton(name).click();
        await new Promise((resolve) => setTimeout(resolve));
      }
    }
  };
  await page.evaluate(togglePanels, 30);
  const baselineMb = await readWasmMegabytes(page);
  await page.evaluate(togglePanels, 150);
  // The tolerance is two 64 KiB wasm pages, for heap fragmentation.
  const growthMb = (await readWasmMegabytes(page)) - baselineMb;
  assert.ok(growthMb < 0.14, `wasm memory grew by ${growthMb} MB from ${baselineMb} MB`);
});
