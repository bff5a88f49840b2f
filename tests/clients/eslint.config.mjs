import js from "@eslint/js";
import globals from "globals";

const noMarkup = {
  selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML|bindTooltip|bindPopup|attribution)$/]",
  message: "This takes markup, and a map's text must stay text.",
};

export default [
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, L: "readonly" } } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["**/*.js"], rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-syntax": ["error", noMarkup] } },
];
