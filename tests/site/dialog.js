// Helpers for the tests of the Import and Real schedulers dialogs.

import { fromLink } from "../../dist/schedlab.js";

/** Locators and actions within the dialog named `title`. */
export function createDialogDriver(page, title) {
  const dialog = page.getByRole("dialog", { name: title });
  const clickButton = (name) => dialog.getByRole("button", { name, exact: true }).first().click();
  return {
    page,
    dialog,
    clickButton,
    getField: (name) => dialog.getByLabel(name, { exact: true }).first(),
    waitForText: (text) => dialog.getByText(text).first().waitFor(),
    /** Clicks the button, and returns the scenario that it puts in the playground. */
    async clickAndReadScenario(name) {
      await page.waitForURL(/#./);
      const previousUrl = page.url();
      await clickButton(name);
      await page.waitForURL((url) => url.href !== previousUrl);
      return fromLink(page.url());
    },
  };
}
