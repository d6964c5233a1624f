// Finds and launches the browser that tests and scripts drive. Run as a script, it prints the browser's path.

import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { findExecutable } from "./executables.js";

const findChromium = () =>
  findExecutable({
    variable: "CHROME",
    names: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    macosPath: "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  });

export function launchChromium() {
  const capabilities = JSON.parse(readFileSync(new URL("../webdriver.json", import.meta.url), "utf8"));
  return chromium.launch({ executablePath: findChromium(), args: capabilities["goog:chromeOptions"].args });
}

/** Runs in the page. Sets the performance mark "first frame" on the first call that draws on a canvas. */
export function markFirstFrame() {
  const prototype = CanvasRenderingContext2D.prototype;
  for (const name of /** @type {const} */ (["fill", "fillRect", "fillText", "stroke"])) {
    const originalMethod = prototype[name];
    /** @param {unknown[]} args */
    prototype[name] = function (...args) {
      prototype[name] = /** @type {any} */ (originalMethod);
      performance.mark("first frame");
      Reflect.apply(originalMethod, this, args);
    };
  }
}

/**
 * Navigates to `url` and waits until the page draws on a canvas.
 * @param {import("playwright-core").Page} page
 * @param {string} url
 */
export async function gotoFirstFrame(page, url) {
  await page.addInitScript(markFirstFrame);
  await page.goto(url);
  await page.waitForFunction(() => performance.getEntriesByName("first frame").length);
}

if (import.meta.main) console.log(findChromium());
