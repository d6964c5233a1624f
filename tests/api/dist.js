// The built module under test, and the helpers of the API tests.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { SITE_DIRECTORY } from "../../scripts/server.js";

export const importFromSite = (file) => import(`${pathToFileURL(SITE_DIRECTORY)}/${file}`);
export const schedlab = await importFromSite("schedlab.js");

/** Asserts a rejection with a problem at exactly `path`, whose message matches. */
export const assertProblem = (promise, path, message = /./) =>
  assert.rejects(promise, (error) => {
    assert.ok(error instanceof Error);
    const isReported = error.problems.some((problem) => problem.path === path && message.test(problem.message));
    assert.ok(isReported, `expected ${message} at "${path}", got ${JSON.stringify(error.problems)}`);
    return true;
  });
