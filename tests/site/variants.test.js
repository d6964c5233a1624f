// Several variants in one figure: selecting one, and ending the comparison.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness.js";
import { REPACK, waitForValue, getTextbox, getButton, readColumn, openMoreSettings, openState } from "./playground.js";

const VARIANTS = [{ label: "Parallel" }, { label: "Old", set: { overlap: "prefer_old" } }];
const readOutcomes = (page) => page.locator(".jobs-table tbody td:nth-child(7)").allTextContents();

test("the keyboard selects each variant's story and jobs, and the table remains after the comparison ends", async (t) => {
  const page = await openState(t, { scenario: REPACK, variants: VARIANTS, view: { views: "sentence gantt table" } });
  await page.locator(".timeline").press("Shift+ArrowDown");
  assert.equal(await page.locator(".story .note").textContent(), "Old");
  assert.equal(await page.getByLabel("Variant", { exact: true }).inputValue(), "1");
  assert.ok((await readOutcomes(page)).some((outcome) => /skipped/i.test(outcome)));
  await assertAccessible(page);
  await page.getByLabel("Variant", { exact: true }).selectOption({ label: "Parallel" });
  assert.equal(await page.locator(".story .note").textContent(), "Parallel");
  await page.getByLabel("Variant", { exact: true }).selectOption({ label: "Old" });
  await getButton(page, "Compare").click();
  await page.getByText("Jobs 11–16 of 16").waitFor();
  assert.equal(await page.locator(".sentence").count(), 1);
});

test("a dialog's comparison can be undone, restores the focus, and keeps a JSON draft", async (t) => {
  const draft = '{"workers": oops';
  const page = await openState(t, { scenario: { version: 1, ...REPACK }, variants: VARIANTS, draft });
  await openMoreSettings(page);
  const opener = page.getByRole("button", { name: /Choose…/ });
  await opener.press("Enter");
  const dialog = page.getByRole("dialog", { name: "Real schedulers" });
  for (const name of ["Forbid", "Replace"]) await dialog.getByRole("checkbox", { name: `Compare ${name}`, exact: true }).check();
  await getButton(dialog, "Compare").press("Enter");
  await waitForValue(() => readColumn(page, "Done"), ["6", "0"]);
  assert.ok(await opener.evaluate((element) => element === document.activeElement));
  assert.equal(await getTextbox(page, "Scenario as JSON").inputValue(), draft);
  await getButton(page, "Undo").click();
  await waitForValue(() => readColumn(page, "Done"), ["14", "5"]);
});
