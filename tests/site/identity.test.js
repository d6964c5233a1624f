// The sliders, the form, a comparison and the selected job stay on their source while the scenario changes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseFile, getButton, getSlider, getTextbox, openMoreSettings, openState, readColumn, waitForValue } from "./playground.js";

// No job waits, so in 3 minutes each copy of reports finishes 3 jobs, and requests finishes 18.
const TWO_SOURCES = {
  duration: "3m",
  workers: "unlimited",
  sources: [
    { name: "reports", copies: 2, trigger: { every: "1m" }, size: "20s" },
    { name: "requests", trigger: { every: "10s" }, size: "2s" },
  ],
};

/** Opens the form of requests. */
async function openRequests(t, variants) {
  const page = await openState(t, { scenario: TWO_SOURCES, variants, view: { source: "requests" } });
  await openMoreSettings(page);
  return page;
}

async function enterText(page, label, text) {
  await getTextbox(page, label).fill(text);
  await getTextbox(page, label).press("Enter");
}

const readSizeNote = (page) => page.locator(".control", { hasText: "Job size distribution" }).locator(".note").textContent();

test("a source that is given the name of another stays in the form, and is the one removed", async (t) => {
  const page = await openRequests(t);
  await enterText(page, "Name", "reports");
  assert.equal(await getTextbox(page, "Every").inputValue(), "10s");
  await getButton(page, "Remove this source").click();
  await waitForValue(() => readColumn(page, "Done"), ["6"]);
});

test("undoing a rename, and adding a source, leave the sliders and a comparison on their source", async (t) => {
  // With 15 s jobs, those that start by 165 s finish: 17 of them.
  const page = await openRequests(t, [{ label: "Longer", set: { size: "15s" } }]);
  await enterText(page, "Name", "calls");
  await getButton(page, "Undo").click();
  assert.equal(await getTextbox(page, "Name").inputValue(), "requests");
  assert.deepEqual(await readColumn(page, "Done"), ["6", "17"]);

  await getButton(page, "Add a source").click();
  assert.deepEqual(await readColumn(page, "Done"), ["6", "17", "6"]);
  await getSlider(page, "Overlap").press("End");
  // Prefer old skips every other trigger of a 15 s job: 0, 20, …, 160.
  assert.deepEqual(await readColumn(page, "Done"), ["6", "9", "6"]);
});

test("a comparison of size distributions follows the job size and the selected source", async (t) => {
  const page = await openRequests(t);
  await getButton(page, "Compare").click();
  await page.getByLabel("Setting to vary").selectOption({ label: "Job size distribution" });
  await page.getByLabel("Value to add").selectOption({ label: "Constant" });
  assert.equal(await readSizeNote(page), "The comparison sets this.");
  await enterText(page, "Job size", "15s");
  assert.deepEqual(await readColumn(page, "Done"), ["6", "17"]);

  await getButton(page, "reports").click();
  // Jobs of 70 s that start at 0 and 60 s finish, in each of two copies. With the mean of requests, all six would.
  await enterText(page, "Job size", "70s");
  assert.deepEqual(await readColumn(page, "Done"), ["4", "17"]);
});

test("the selected job stays the same when another source's copies change", async (t) => {
  const page = await openState(t, { scenario: TWO_SOURCES, view: { views: "gantt figures table" } });
  await getButton(page, "requests 3").click();
  await openMoreSettings(page);
  await enterText(page, "Copies", "5");
  assert.deepEqual(await readColumn(page, "Done"), ["15", "18"]);
  assert.equal(await page.locator(".story .name").textContent(), "requests 3");
});

test("opening a file can be undone, with the comparison and the selected source", async (t) => {
  const page = await openRequests(t, [{ label: "Longer", set: { size: "15s" } }]);
  await chooseFile(page, "one.json", JSON.stringify({ sources: [{ name: "single", jobs: [{ size: 1 }] }] }));
  await waitForValue(() => readColumn(page, "Done"), ["1"]);
  await getButton(page, "Undo").click();
  assert.deepEqual(await readColumn(page, "Done"), ["6", "17"]);
  assert.equal(await getTextbox(page, "Name").inputValue(), "requests");
});
