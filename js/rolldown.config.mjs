import { defineConfig } from "rolldown";

export default defineConfig([
  // Node gets one CommonJS file for both `import` and `require`, so that they share an instance.
  { input: "src/node.ts", platform: "node", output: { file: "dist/node.cjs", format: "cjs" } },
  { input: "src/browser.ts", output: { file: "dist/browser.mjs" } },
]);
