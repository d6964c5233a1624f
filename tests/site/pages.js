// Helpers for the tests of the Homework, Lessons and Gallery pages.

import assert from "node:assert/strict";
import { openPage, serveSite } from "./harness.js";

/** Opens `path`, such as "#/homework", on a site that is served under a sub-path. */
export async function openPath(t, path, options) {
  const site = await serveSite(t, { basePath: "/tools/schedlab/" });
  const page = await openPage(t, { reducedMotion: "reduce", ...options });
  await page.goto(site.url + path);
  return page;
}

export const waitForText = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

/** Waits for a textbook chart whose accessible name lists `segments`. */
export const waitForChart = (page, segments) =>
  page.getByRole("img", { name: `Gantt chart, ${segments}`, exact: true }).first().waitFor();

export async function assertNoHorizontalOverflow(page, message) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), message);
}
