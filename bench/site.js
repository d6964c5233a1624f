// Imports modules of the built site.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { SITE_DIRECTORY } from "../scripts/server.js";

/** @param {string} path Relative to the site's directory. */
export const importFromSite = (path) => import(pathToFileURL(join(SITE_DIRECTORY, path)).href);
