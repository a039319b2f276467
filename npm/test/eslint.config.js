// For all the repository's JavaScript. Paths are from its root.
import js from "@eslint/js";
import globals from "globals";

const forNode = ["npm/src/node*.js", "npm/{bench,compact,test}/*.js"];

export default [
  { ignores: ["dist/", "**/.*/"] },
  js.configs.recommended,
  { rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  { ignores: forNode, languageOptions: { globals: globals.browser } },
  { files: forNode, languageOptions: { globals: globals.nodeBuiltin } },
];
