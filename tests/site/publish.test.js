// The directory of releases that the Pages workflow deploys.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { publishVersion } from "../../scripts/publish.js";
import { encodeLink } from "../../www/js/link.js";
import { createFigureHtml, openPage, serveSite } from "./harness.js";

const SCENARIO = { sources: [{ name: "batch", copies: 123, jobs: [{ size: 1 }] }] };

function createReleasesDirectory(t) {
  const directory = mkdtempSync(join(tmpdir(), "schedlab-releases-"));
  t.after(() => rmSync(directory, { recursive: true }));
  return directory;
}

test("a published version is never changed", (t) => {
  const directory = createReleasesDirectory(t);
  assert.equal(publishVersion(directory, "1.0.0"), true);
  const scriptPath = join(directory, "1.0.0/schedlab.js");
  writeFileSync(scriptPath, "an earlier build");
  assert.equal(publishVersion(directory, "1.0.0"), false);
  assert.equal(publishVersion(directory, "1.1.0"), true);
  assert.equal(readFileSync(scriptPath, "utf8"), "an earlier build");
});

test("links, frames and scripts at the root use the latest version", async (t) => {
  const directory = createReleasesDirectory(t);
  for (const version of ["1.0.0", "1.1.0"]) publishVersion(directory, version);
  const articleHtml = `<!doctype html><script type="module" src="schedlab.js"></script>${createFigureHtml(SCENARIO)}`;
  const site = await serveSite(t, { directory, basePath: "/schedlab/", files: { "article.html": articleHtml } });
  const page = await openPage(t);
  const fragment = await encodeLink(JSON.stringify({ scenario: SCENARIO }));

  for (const path of [fragment, `embed.html${fragment}`, "article.html"]) {
    await page.goto(site.url + path, { waitUntil: "commit" });
    await page.getByRole("cell", { name: "123", exact: true }).waitFor();
  }
  const wasmNames = new Set(site.servedFiles.map(({ name }) => name).filter((name) => name.endsWith(".wasm")));
  assert.deepEqual([...wasmNames], ["1.1.0/app_bg.wasm", "1.1.0/embed_bg.wasm"]);
});
