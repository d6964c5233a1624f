import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig([
  globalIgnores(["**/dist/", "**/target/"]),
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["www/**"], languageOptions: { globals: globals.browser } },
  // Tests and scripts run in Node, and pass some of their functions to a page.
  { ignores: ["www/**"], languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } } },
]);
