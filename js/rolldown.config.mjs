import { fileURLToPath } from "node:url";

import { defineConfig } from "rolldown";

/** Each platform has its own build of the binding: Node's is fast, and the browser's small. */
function bundle(platform, output) {
  const glue = fileURLToPath(new URL(`generated/${platform}/truedrift.js`, import.meta.url));
  const resolve = { alias: { "#binding": glue } };
  return { input: `src/${platform}.ts`, platform, tsconfig: false, resolve, output };
}

export default defineConfig([
  // One CommonJS file serves both `import` and `require`, so that they share an instance.
  bundle("node", { file: "dist/node.cjs", format: "cjs" }),
  bundle("browser", { file: "dist/browser.mjs" }),
]);
