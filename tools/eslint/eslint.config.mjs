import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { sourceType: "script", globals: { ...globals.browser, echarts: "readonly" } } },
  { files: ["**/page.js"], languageOptions: { globals: { charts: "readonly", downloads: "readonly" } } },
];
