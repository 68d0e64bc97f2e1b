import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", ".venv", "python/svm_lab/widget.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
];
