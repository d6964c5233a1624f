// `node scripts/publish.js DIRECTORY` adds the built site to a directory of releases, under the version in Cargo.toml.
//
// The site's files have no content hashes and work only as a set, so a published version is never changed. The entry
// points at the root forward to the latest one.

import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { SITE_DIRECTORY } from "./server.js";
import { readVersion } from "./version.js";

/**
 * A page that redirects to `url`. It needs a script, because a link's state is in the fragment.
 * @param {string} url
 */
const createRedirectPage = (url) => `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <title>Schedlab</title>
  <script>location.replace(${JSON.stringify(url)} + location.hash);</script>
  <a href="${url}">Open Schedlab</a>
</html>
`;

/**
 * Returns false, and changes nothing, if `version` is already published.
 * @param {string} releasesDirectory
 * @param {string} version
 */
export function publishVersion(releasesDirectory, version) {
  const versionDirectory = join(releasesDirectory, version);
  if (existsSync(versionDirectory)) return false;
  cpSync(SITE_DIRECTORY, versionDirectory, { recursive: true });
  writeFileSync(join(releasesDirectory, "index.html"), createRedirectPage(`${version}/`));
  writeFileSync(join(releasesDirectory, "embed.html"), createRedirectPage(`${version}/embed.html`));
  writeFileSync(join(releasesDirectory, "schedlab.js"), `export * from "./${version}/schedlab.js";\n`);
  return true;
}

if (import.meta.main) {
  const version = readVersion();
  const isNew = publishVersion(process.argv[2], version);
  console.log(isNew ? `Added version ${version}.` : `Version ${version} is already published. Raise it in Cargo.toml to publish.`);
}
