import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];
const MESSAGE = "CallExpression[callee.name=/^(t|tIn|plural)$/]";
// The extractor of messages would miss these.
const UNSEEN = [
  `:matches(${MESSAGE}, TemplateLiteral) ${MESSAGE}`,
  `${MESSAGE}[arguments.0.type!=Literal]`,
];

const EVERYWHERE = {
  ...js.configs.recommended.rules,
  eqeqeq: "error",
  "no-shadow": "error",
  "no-var": "error",
  "prefer-const": "error",
};

export default [
  { files: ["benchmarks/**/*.js"], languageOptions: { globals: globals.node }, rules: EVERYWHERE },
  {
    files: ["games/page/static/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      ...EVERYWHERE,
      "no-restricted-syntax": [
        "error",
        ...UNSEEN.map((selector) => ({
          selector,
          message: "A message is literal text, outside template literals and other messages.",
        })),
        {
          selector: "ImportExpression",
          message: "games/page/bundler.py follows only static imports.",
        },
      ],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Set text, never markup." })),
      ],
    },
  },
];
