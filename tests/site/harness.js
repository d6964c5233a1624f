// Fixtures for the browser tests. Each function takes the test context, and registers its cleanup there.

import assert from "node:assert/strict";
import { after } from "node:test";
import AxeBuilder from "@axe-core/playwright";
import { gotoFirstFrame, launchChromium } from "../../scripts/chromium.js";
import { CORS_HEADERS, SITE_DIRECTORY, startServer } from "../../scripts/server.js";

export { CORS_HEADERS };

const browser = await launchChromium();
after(() => browser.close());

/** Serves the built site, or with `{directory: undefined, files}` only those files. `options` go to `startServer`. */
export async function serveSite(t, options) {
  const site = await startServer({ directory: SITE_DIRECTORY, ...options });
  t.after(site.close);
  return site;
}

/**
 * Opens a blank page. An uncaught exception or a console error fails the test, unless it matches one of `expectedErrors`.
 * Other options go to Playwright's `newContext`.
 */
export async function openPage(t, { width = 1280, height = 800, dark = false, expectedErrors = [], ...options } = {}) {
  const context = await browser.newContext({ viewport: { width, height }, colorScheme: dark ? "dark" : "light", ...options });
  context.setDefaultTimeout(15_000);
  const errors = [];
  context.on("weberror", (error) => errors.push(`${error.error().stack}`));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors.filter((error) => !expectedErrors.some((pattern) => pattern.test(error))), []);
  });
  return context.newPage();
}

/** Opens the playground and waits for its first frame. It is served under a base path, so that every test covers that. */
export async function openPlayground(t, { fragment = "", ...options } = {}) {
  const site = await serveSite(t, { basePath: "/tools/schedlab/" });
  const page = await openPage(t, options);
  await gotoFirstFrame(page, site.url + fragment);
  return { page, site };
}

/** The minimal content security policy for figures served from `origin`, plus the host page's own style sheets. */
export const createStrictPolicy = (origin) =>
  `default-src 'none'; style-src 'self'; script-src ${origin} 'wasm-unsafe-eval'; connect-src 'self' ${origin}; worker-src blob: ${origin}`;

/**
 * Opens a third-party page, on a second origin, that loads schedlab.js and contains `body`.
 * `files` are served beside the page. `policy` returns its content security policy from the site's origin.
 */
export async function openHostPage(t, body, { files = {}, policy = createStrictPolicy, ...options } = {}) {
  const site = await serveSite(t, { basePath: "/schedlab/v1/", headers: CORS_HEADERS });
  const html = `<!doctype html><html lang="en"><title>Host</title>
    <script type="module" blocking="render" src="${site.url}schedlab.js"></script><main><h1>Host</h1>${body}</main>`;
  const host = await serveSite(t, {
    directory: undefined,
    files: { "index.html": html, ...files },
    headers: { "content-security-policy": policy(site.origin) },
  });
  const page = await openPage(t, options);
  // Queues `result` events for `waitForResult`.
  await page.addInitScript(() =>
    addEventListener("result", ({ target, detail }) => (target.results = [...(target.results ?? []), detail])),
  );
  await page.goto(host.url);
  return { page, site, host };
}

/** Returns the detail of the latest `result` event of a figure in `openHostPage`. Waits if none is queued. */
export async function waitForResult(figure) {
  const handle = await figure.elementHandle();
  const frame = await handle.ownerFrame();
  return (await frame.waitForFunction((element) => element.results?.splice(0).pop(), handle)).jsonValue();
}

/** `<sched-lab>` markup with the scenario inline. */
export const createFigureHtml = (scenario, attributes = "") =>
  `<sched-lab ${attributes}><script type="application/json">${JSON.stringify(scenario).replaceAll("<", "\\u003c")}</script></sched-lab>`;

export async function assertAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`)), []);
}
