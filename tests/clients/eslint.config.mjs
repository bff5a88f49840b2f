import js from "@eslint/js";
import globals from "globals";

// The tests hand some of their functions to a browser.
export default [js.configs.recommended, { languageOptions: { globals: { ...globals.node, ...globals.browser, L: "readonly" } } }];
