import js from "@eslint/js";
import globals from "globals";

// Paths are from the top of the repository, where test.sh runs eslint.
export default [
  { ignores: ["target", "dist", ".vercel"] },
  js.configs.recommended,
  { files: ["smoke/*.js", "smoke/js/*.js"], languageOptions: { globals: globals.node } },
  { files: ["tools/site/src/*.js"], languageOptions: { globals: globals.serviceworker, sourceType: "script" } },
  { ignores: ["smoke/*.js", "smoke/js/*.js", "tools/site/src/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["smoke/js/page/*.js"], languageOptions: { sourceType: "script" } },
];
