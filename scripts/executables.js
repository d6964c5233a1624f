// Finds installed programs.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";

/**
 * Returns the path in the environment variable, or else the first executable that exists.
 * @param {object} options
 * @param {string} options.variable The environment variable that overrides the search.
 * @param {string[]} options.names Names to search for on PATH, by preference.
 * @param {string} options.macosPath Where macOS installs the application, which is not on PATH.
 */
export function findExecutable({ variable, names, macosPath }) {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  const executablePath = process.env[variable] || [...candidates, macosPath].find((path) => existsSync(path));
  if (!executablePath) throw new Error(`None of ${names.join(", ")} is on PATH. Install one, or set ${variable} to its full path.`);
  return executablePath;
}
