import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/js/**"], ignores: ["src/js/cli/**"], languageOptions: { globals: globals.browser } },
  { files: ["src/js/cli/**", "tools/**", "src/export/**"], languageOptions: { globals: globals.node } },
  // Tests run in Node, and hand functions to the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
