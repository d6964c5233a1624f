// Smoke tests in Firefox. Every other browser test runs in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test, { after } from "node:test";
import { markFirstFrame } from "../../scripts/chromium.js";
import { launchFirefox } from "../../scripts/firefox.js";
import { CORS_HEADERS, SITE_DIRECTORY, startServer } from "../../scripts/server.js";
import { encodeLink } from "../../www/js/link.js";

const browser = await launchFirefox();
after(() => browser.close());

/** `jobCount` jobs of 2 s arrive together, so a queue of `jobCount - workers` forms. */
const createBatch = (jobCount) => ({ workers: 1, sources: [{ name: "batch", copies: jobCount, jobs: [{ size: 2 }] }] });
/** Too many jobs for the main thread, so it runs in a Web Worker. */
const LONG_RUN = { sources: [{ name: "ticks", trigger: { every: 1 }, count: 100_000, size: 0.5 }] };

/** The content security policy in the embedding guide, for figures from `origin`. */
function readDocumentedPolicy(origin) {
  const guide = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");
  const [, directives] = /### Content security policy\n[^]*?```text\n([^]*?)\n```/.exec(guide);
  // Firefox requests the host page's favicon.
  return `default-src 'none'; img-src 'self'; ${directives.replaceAll("\n", " ").replaceAll("ORIGIN", origin)}`;
}

async function startTestServer(t, options) {
  const server = await startServer(options);
  t.after(server.close);
  return server;
}

/** Serves the site and opens a blank page. An uncaught exception fails the test. */
async function openPage(t, siteHeaders) {
  const site = await startTestServer(t, { directory: SITE_DIRECTORY, basePath: "/schedlab/", headers: siteHeaders });
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return { page, site };
}

async function gotoFirstFrame(page, url) {
  await page.evaluateOnNewDocument(markFirstFrame);
  await page.goto(url);
  await page.waitForFunction(() => performance.getEntriesByName("first frame").length);
}

/** Waits until the page or its `<sched-lab>` has an element that matches `selector` and has exactly `text`. */
function waitForText(page, selector, text) {
  const hasText = (selector, text) => {
    const root = document.querySelector("sched-lab")?.shadowRoot ?? document;
    return [...root.querySelectorAll(selector)].some((element) => element.textContent === text);
  };
  return page.waitForFunction(hasText, {}, selector, text);
}

const waitForPeakQueue = (page, length) => waitForText(page, ".tile:first-child .value", `${length}`);

test("the playground opens a link, draws it, and runs again when a slider moves", async (t) => {
  const { page, site } = await openPage(t);
  await gotoFirstFrame(page, site.url + (await encodeLink(JSON.stringify({ scenario: createBatch(7) }))));
  await waitForPeakQueue(page, 6);
  await page.focus('input[aria-label="Workers"]');
  await page.keyboard.press("ArrowRight");
  await waitForPeakQueue(page, 5);
});

test("a lesson and the Embed dialog's preview draw their figures", async (t) => {
  const { page, site } = await openPage(t);
  await gotoFirstFrame(page, site.url);
  await page.locator("button::-p-text(Embed)").click();
  await page.waitForSelector("dialog sched-lab >>> canvas");
  await page.evaluate(() => (location.hash = "#/lessons/convoy"));
  await page.waitForSelector(".lesson canvas");
});

test("the frame page shows a link's figure", async (t) => {
  const { page, site } = await openPage(t);
  await gotoFirstFrame(page, `${site.url}embed.html${await encodeLink(JSON.stringify({ scenario: createBatch(4) }))}`);
  await waitForPeakQueue(page, 3);
});

test("a long run works in an element on another origin under the documented policy", async (t) => {
  const { page, site } = await openPage(t, CORS_HEADERS);
  const html = `<!doctype html><script type="module" src="${site.url}schedlab.js"></script>
    <sched-lab><script type="application/json">${JSON.stringify(LONG_RUN)}</script></sched-lab>`;
  const headers = { "content-security-policy": readDocumentedPolicy(site.origin) };
  const host = await startTestServer(t, { files: { "index.html": html }, headers });
  await page.goto(host.url);
  await waitForText(page, "td", "100,000");
  assert.ok(site.servedFiles.some(({ name }) => name === "js/worker.js"), "the run used a Web Worker");
});
