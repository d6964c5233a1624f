// The Import dialog's questions about a table of jobs.

import assert from "node:assert/strict";
import test from "node:test";
import { createDialogDriver } from "./dialog.js";
import { assertAccessible, openPlayground } from "./harness.js";
import { getButton } from "./playground.js";

async function openDialog(t, text) {
  const { page } = await openPlayground(t, { reducedMotion: "reduce" });
  await getButton(page, "Import").click();
  const driver = createDialogDriver(page, "Import");
  await driver.dialog.locator("textarea").fill(text);
  return driver;
}

test("proposed roles can be corrected, and are used only once they are accepted", async (t) => {
  const { page, getField, waitForText, clickButton, clickAndReadScenario } = await openDialog(t, "A 0 2 5\nB 1 1 3");
  await waitForText("The table has no header, so the role of 0 on line 1 is unknown.");
  await assertAccessible(page);
  await getField("Role of Column 3").selectOption("priority");
  await getField("Role of Column 4").selectOption("size");
  await clickButton("Use these roles");
  await waitForText("2 jobs");
  const scenario = await clickAndReadScenario("Open");
  assert.deepEqual(scenario.sources[0].jobs[1], { name: "B", at: 1, size: 3, priority: 1 });
});

test("the date order and the time zone resolve local times across a clock change", async (t) => {
  const text = "started,finished\n24/03/30 23:00,24/03/31 04:00";
  const { getField, waitForText, clickAndReadScenario } = await openDialog(t, text);
  await waitForText("could have the year or the day first");
  await getField("Dates").selectOption("year_first");
  await waitForText("span a clock change");
  await getField("Time zone").fill("Europe/Berlin");
  await waitForText(/^1\sjob$/);
  const scenario = await clickAndReadScenario("Open");
  assert.deepEqual(scenario.sources[0].jobs, [{ at: 0, size: 4 * 3600 }]);
  assert.ok(scenario.notes.includes("There are no arrival times, so a job arrives when it started."));
});

test("a Windows-1252 file is rejected", async (t) => {
  const { dialog, waitForText } = await openDialog(t, "");
  const buffer = Buffer.from("queue,duration (µs)\nBüro,5\nBäro,6", "latin1");
  await dialog.locator("input[type=file]").setInputFiles({ name: "log.csv", mimeType: "text/csv", buffer });
  await waitForText(/log\.csv.*UTF-8/);
  assert.equal(await dialog.locator("textarea").inputValue(), "");
});
