// The packed tarball in a new web app.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build, createServer, preview } from "vite";

import { installTarball } from "../install.mjs";
import { launch, LOOPBACK } from "./chromium.mjs";

const browser = await launch();
const root = installTarball();
const config = { root, logLevel: "error", server: LOOPBACK, preview: LOOPBACK };

writeFileSync(
  join(root, "index.html"),
  '<output></output><script type="module" src="app.js"></script>',
);
writeFileSync(
  join(root, "app.js"),
  `import { normalize } from "truedrift";
   document.querySelector("output").value = normalize("a: 1", { a: 2 }).resources[0].verdict;`,
);

async function verdictFrom(server, t) {
  t.after(() => server.close());
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  return page.locator("output:not(:empty)").textContent();
}

test("it runs under Vite's development server, with no configuration", async (t) => {
  const server = await createServer(config);
  assert.equal(await verdictFrom(await server.listen(), t), "drift");
});

test("it runs from Vite's build, with no configuration", async (t) => {
  await build(config);
  assert.equal(await verdictFrom(await preview(config), t), "drift");
});
