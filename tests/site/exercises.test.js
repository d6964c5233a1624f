// The exercises page, and an exercise inside <sched-lab>. The comments derive the expected times.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, openHostPage } from "./harness.js";
import { assertNoHorizontalOverflow, openPath, waitForChart, waitForText } from "./pages.js";
import { getButton, getTextbox } from "./playground.js";

// Arrivals and bursts: A 0 and 7, B 3 and 3, C 7 and 5, D 10 and 9, E 13 and 8. So A, B, C, E, D.
const SJF_CODE = "sjf-5-7";
const SJF_CHART = "A 0 to 7, B 7 to 10, C 10 to 15, E 15 to 23, D 23 to 32";
const SJF_TIMES = { A: [7, 7, 0, 0], B: [10, 7, 4, 4], C: [15, 8, 3, 3], D: [32, 22, 13, 13], E: [23, 10, 2, 2] };

async function fillCorrectTimes(page) {
  for (const [job, times] of Object.entries(SJF_TIMES)) {
    for (const [index, measure] of ["Completion", "Turnaround", "Waiting", "Response"].entries()) {
      await getTextbox(page, `${measure} of ${job}`).fill(`${times[index]}`);
    }
  }
}

test("an incorrect choice is explained, and the exercise can be completed by keyboard", async (t) => {
  const page = await openPath(t, `#/homework/exercise/${SJF_CODE}-decisions`);
  await waitForText(page, "Decision 1 of 3. Which job runs at time 7?");
  await getButton(page, "C").press("Enter");
  await waitForText(page, "Not yet. At 7, C needs 5 and B needs 3. B is the shortest.");
  await waitForChart(page, "A 0 to 7");
  await assertAccessible(page);
  for (const [keys, expectedPrompt] of [
    [["Shift+Tab"], "Which job runs at time 10?"],
    [["Tab"], "Which job runs at time 15?"],
    [["Tab", "Tab"], "Solved, with one slip."],
  ]) {
    for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
    await waitForText(page, expectedPrompt);
  }
  await waitForChart(page, SJF_CHART);

  await page.getByText("Worked solution").click();
  await waitForText(page, "What happens");
  await getButton(page, "Another one").click();
  await waitForText(page, "Decision 1 of");
  await page.locator(".course details:not([open])").waitFor();
  await page.waitForURL((url) => /exercise\/sjf-5-\d+-decisions$/.test(url.hash) && !url.hash.includes("-7-"));
});

test("the first incorrect time is marked and explained, and the corrected table is accepted", async (t) => {
  const page = await openPath(t, `#/homework/exercise/${SJF_CODE}-times`, { width: 390, dark: true });
  await fillCorrectTimes(page);
  await getTextbox(page, "Waiting of C").fill("10");
  await page.keyboard.press("Enter");
  await waitForText(page, "Waiting is turnaround − burst. For C that is 8 − 5 = 3, not 10.");
  assert.equal(await getTextbox(page, "Waiting of C").getAttribute("aria-invalid"), "true");
  await assertAccessible(page);
  await getTextbox(page, "Waiting of C").fill("3");
  await getButton(page, "Check").click();
  await waitForText(page, "Right. The mean waiting time is 4.4.");
  await waitForChart(page, SJF_CHART);
  await assertNoHorizontalOverflow(page);
});

test("the controls set the URL, and the exercise prints with its answer key on a second page", async (t) => {
  const page = await openPath(t, "#/homework/exercise");
  await page.getByRole("combobox", { name: "Order" }).selectOption("sjf");
  await page.getByRole("combobox", { name: "Jobs" }).selectOption("5");
  await getTextbox(page, "Seed").fill("7");
  await page.keyboard.press("Enter");
  await page.waitForURL(/#\/homework\/exercise\/sjf-5-7-decisions$/);
  assert.equal(await page.getByRole("heading", { name: "Answer key" }).count(), 0);

  await page.emulateMedia({ media: "print" });
  await waitForChart(page, SJF_CHART);
  assert.equal(await page.getByRole("button").count(), 0);
  assert.equal((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length, 2);
});

test("an exercise works inside <sched-lab>, and an invalid code is reported", async (t) => {
  const { page } = await openHostPage(t, `<sched-lab exercise="sjf 40" height="60"></sched-lab><sched-lab exercise="${SJF_CODE}"></sched-lab>`);
  await waitForText(page, '"40" is not a number of jobs from 3 to 8');
  await getButton(page, "D").click();
  await waitForText(page, "D does not arrive until 10, so it cannot run at 7.");
  await getButton(page, "B").click();
  await waitForChart(page, "A 0 to 7, B 7 to 10");
  assert.equal(new URL(page.url()).hash, "");
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  await assertAccessible(page);
});

test("editing a time removes the verdict and the chart", async (t) => {
  const page = await openPath(t, `#/homework/exercise/${SJF_CODE}-times`);
  await fillCorrectTimes(page);
  await getButton(page, "Check").click();
  await waitForText(page, "Right. The mean waiting time is 4.4.");
  await getTextbox(page, "Waiting of C").fill("10");
  await page.locator(".feedback").waitFor({ state: "detached" });
  assert.equal(await page.getByRole("img", { name: "Gantt chart" }).count(), 0);
});

test("a double click answers one question", async (t) => {
  const page = await openPath(t, `#/homework/exercise/${SJF_CODE}-decisions`);
  await getButton(page, "B").dblclick();
  await waitForText(page, "Right. At 7, B is the shortest.");
  await getButton(page, "C").click();
  await getButton(page, "E").click();
  await waitForText(page, "Solved, without a slip.");
});

test("answers persist across a reload and the site's links, and Back undoes Another one", async (t) => {
  const page = await openPath(t, `#/homework/exercise/${SJF_CODE}-decisions`);
  const waitForSecondQuestion = () => waitForText(page, "Decision 2 of 3. Which job runs at time 10?");
  await getButton(page, "B").click();
  await waitForSecondQuestion();
  await page.reload();
  await waitForSecondQuestion();

  await page.getByRole("link", { name: "Work out your own problem" }).click();
  await page.getByRole("link", { name: "Practise with exercises" }).click();
  await waitForSecondQuestion();

  await getButton(page, "Another one").click();
  await waitForText(page, "Decision 1 of");
  await page.goBack();
  await waitForSecondQuestion();
  assert.equal(await getTextbox(page, "Seed").inputValue(), "7");
});

test("typed times persist across a reload", async (t) => {
  const page = await openPath(t, `#/homework/exercise/${SJF_CODE}-times`);
  await getTextbox(page, "Waiting of C").fill("3");
  await page.reload();
  assert.equal(await getTextbox(page, "Waiting of C").inputValue(), "3");
});
