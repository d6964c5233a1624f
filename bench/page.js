// Measures the playground and an embed in headless Chromium: the latency from a slider to the picture, and frame rates.

import { gotoFirstFrame, launchChromium } from "../scripts/chromium.js";
import { SITE_DIRECTORY, startServer } from "../scripts/server.js";
import { encodeLink } from "../www/js/link.js";
import { formatRatio, formatVerdict } from "./measure.js";
import { createScenario } from "./workload.js";

const PAGE_PATHS = { page: "", embed: "embed.html" };

const HOSTS_SCENARIO = {
  duration: "100m",
  workers: 10,
  sources: [{ name: "hosts", copies: 100, trigger: { every: "1m" }, size: { lognormal: { mean: 4, sd: 8 } }, overlap: "prefer_new", jitter: 20 }],
};

/**
 * The slider cycles through `workerCounts`. `maxRatio` is the target for the median latency, relative to the first
 * workload's.
 * @type {{ name: string, scenario: object, workerCounts: number[], moveCount: number, maxRatio?: number }[]}
 */
const WORKLOADS = [
  { name: "100 jobs", scenario: createScenario(100), workerCounts: [4, 5, 6], moveCount: 60 },
  { name: "10,000 jobs", scenario: createScenario(1e4), workerCounts: [4, 5, 6], moveCount: 60, maxRatio: 1.3 },
  { name: "10,000 jobs from 100 hosts", scenario: HOSTS_SCENARIO, workerCounts: [8, 12, 16], moveCount: 60, maxRatio: 1.3 },
  { name: "100,000 jobs", scenario: createScenario(1e5), workerCounts: [4, 5, 6], moveCount: 30, maxRatio: 4 },
  { name: "1,000,000 jobs", scenario: createScenario(1e6), workerCounts: [4, 5, 6], moveCount: 9, maxRatio: 20 },
  { name: "1,000,000 jobs, overloaded, sjf", scenario: createScenario(1e6, { order: "sjf" }), workerCounts: [2, 3], moveCount: 6, maxRatio: 20 },
];

/**
 * Runs in the page. A latency is from an input event at the start of a frame to the end of the frame that shows its run.
 * @param {Element} stage
 * @param {{ workerCounts: number[], moveCount: number }} options
 */
async function measureSliderLatency(stage, { workerCounts, moveCount }) {
  const root = /** @type {Document} */ (stage.getRootNode());
  const slider = /** @type {HTMLInputElement} */ (root.querySelector('[aria-label="Workers"]'));
  const waitForFrame = () => new Promise(requestAnimationFrame);
  const waitForTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });

  let longestTaskMs = 0;
  const observer = new PerformanceObserver((list) => {
    longestTaskMs = Math.max(longestTaskMs, ...list.getEntries().map((entry) => entry.duration));
  });
  observer.observe({ type: "longtask" });

  const latenciesMs = [];
  for (let move = 1; move <= moveCount; move++) {
    await waitForFrame();
    const startMs = performance.now();
    slider.value = `${workerCounts[move % workerCounts.length]}`;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await waitForTask();
    while (stage.ariaBusy === "true") await waitForFrame().then(waitForTask);
    latenciesMs.push(performance.now() - startMs);
  }
  return { latenciesMs, longestTaskMs };
}

/**
 * Runs in the page. Returns frames per second while playing, zooming and panning.
 * @param {Element} stage
 */
async function measureFrameRates(stage) {
  const FRAME_COUNT = 120;
  const timeline = /** @type {Element} */ (stage.querySelector(".timeline"));
  const { x, y, width } = timeline.getBoundingClientRect();
  /** @param {WheelEventInit} init */
  const turnWheel = (init) => timeline.dispatchEvent(new WheelEvent("wheel", { clientX: x + width / 2, clientY: y, ...init }));
  /** @param {string} key */
  const pressKey = (key) => timeline.dispatchEvent(new KeyboardEvent("keydown", { key }));
  /** @param {() => unknown} [onFrame] */
  async function measureFrameRate(onFrame) {
    const startMs = await new Promise(requestAnimationFrame);
    for (let frame = 1; frame < FRAME_COUNT; frame++) await new Promise(requestAnimationFrame).then(onFrame);
    const endMs = await new Promise(requestAnimationFrame);
    return Math.round((1000 * FRAME_COUNT) / (endMs - startMs));
  }

  pressKey("Home");
  pressKey(" ");
  const playRate = await measureFrameRate();
  pressKey(" ");
  return {
    "play fps": playRate,
    "zoom fps": await measureFrameRate(() => turnWheel({ ctrlKey: true, deltaY: -4 })),
    "pan fps": await measureFrameRate(() => turnWheel({ deltaX: 12 })),
  };
}

/** @type {(values: number[], fraction: number) => number} */
const getPercentile = (values, fraction) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * fraction) - 1];

/** @type {import("./measure.js").Section} */
export async function measurePage() {
  const site = await startServer({ directory: SITE_DIRECTORY });
  await using browser = await launchChromium();
  /** @type {Record<string, object>} */
  const rows = {};
  for (const [pageName, path] of Object.entries(PAGE_PATHS)) {
    let baselineMs;
    for (const { name, scenario, workerCounts, moveCount, maxRatio } of WORKLOADS) {
      await using page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await gotoFirstFrame(page, site.url + path + (await encodeLink(JSON.stringify({ scenario, playhead: 0 }))));
      const stage = page.locator(".stage");
      const { latenciesMs, longestTaskMs } = await stage.evaluate(measureSliderLatency, { workerCounts, moveCount });
      const medianMs = getPercentile(latenciesMs, 0.5);
      baselineMs ??= medianMs;
      const ratio = medianMs / baselineMs;
      rows[`${pageName}: ${name}`] = {
        "median ms": medianMs.toFixed(1),
        "p95 ms": getPercentile(latenciesMs, 0.95).toFixed(1),
        ratio: formatRatio(ratio),
        target: maxRatio ? `${formatVerdict(ratio <= maxRatio)} ${maxRatio}×` : "",
        "task over 50 ms": longestTaskMs || "none",
        ...(await stage.evaluate(measureFrameRates)),
      };
    }
  }
  site.close();
  console.log("Slider to picture, relative to 100 jobs. Further targets: no task over 50 ms, and 60 fps.");
  console.table(rows);
}
