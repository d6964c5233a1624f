// Packs the built site as the npm package, with type declarations and a JSON Schema that the engine generates.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SITE_DIRECTORY } from "./server.js";
import { readVersion } from "./version.js";

const ROOT_DIRECTORY = join(import.meta.dirname, "..");
const DECLARATION_FLAGS = "--allowJs --declaration --emitDeclarationOnly --strict --module nodenext --target esnext".split(" ");

/**
 * Returns the command's standard output.
 * @param {string} cwd
 * @param {string} command
 * @param {string[]} args
 */
function runCommand(cwd, command, args) {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/** @param {"schema" | "types"} format */
function describeScenarioFormat(format) {
  return runCommand(ROOT_DIRECTORY, "cargo", ["run", "--quiet", "-p", "schedlab-engine", "--example", "describe", "--", format]);
}

using temporaryDirectory = mkdtempDisposableSync(join(tmpdir(), "schedlab-"));
const stagingDirectory = temporaryDirectory.path;
const scenarioTypesPath = join(stagingDirectory, "types/scenario.d.ts");
const scenarioTypes = describeScenarioFormat("types");

// Declarations come from the JSDoc comments of the source, which minification removes.
cpSync(join(ROOT_DIRECTORY, "www"), stagingDirectory, { recursive: true });
writeFileSync(scenarioTypesPath, scenarioTypes);
runCommand(stagingDirectory, join(ROOT_DIRECTORY, "node_modules/.bin/tsc"), [...DECLARATION_FLAGS, "schedlab.js"]);

// The built site replaces the source, and brings the placeholder scenario types with it.
cpSync(SITE_DIRECTORY, stagingDirectory, { recursive: true });
writeFileSync(scenarioTypesPath, scenarioTypes);
writeFileSync(join(stagingDirectory, "scenario.schema.json"), describeScenarioFormat("schema"));
for (const name of ["LICENSE", "README.md"]) cpSync(join(ROOT_DIRECTORY, name), join(stagingDirectory, name));

runCommand(stagingDirectory, "npm", ["pkg", "set", `version=${readVersion()}`]);
const tarballName = runCommand(stagingDirectory, "npm", ["pack", "--silent", "--pack-destination", ROOT_DIRECTORY]);
console.log(`Wrote ${tarballName.trim()}`);
