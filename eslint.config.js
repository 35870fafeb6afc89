import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and output from solvers must stay text.",
        })),
      ],
    },
  },
  { files: ["referee/src/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.cjs", "examples/**"], languageOptions: { globals: globals.node } },
  { files: ["browser-tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
