// The version of the product.

import { execFileSync } from "node:child_process";

/** The version of the root Cargo package. */
export function readVersion() {
  const args = ["metadata", "--no-deps", "--format-version", "1"];
  /** @type {{ packages: { name: string, version: string }[] }} */
  const { packages } = JSON.parse(execFileSync("cargo", args, { cwd: import.meta.dirname, encoding: "utf8" }));
  const version = packages.find(({ name }) => name === "schedlab")?.version;
  if (!version) throw new Error('The Cargo workspace has no package named "schedlab".');
  return version;
}
