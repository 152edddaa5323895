// A visitor's own input, and the ways of using the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./playground.mjs";

function configMap(name, value) {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\ndata: {key: ${value}}\n`;
}

test("an error is marked in place, and clears when it is fixed", async (t) => {
  const site = await visit(t);
  await site.paste("Rules", "version: 1\nrules:\n  - {id: 🙂, path: a, unorderd: true}");
  assert.match(await site.text("#verdict"), /Cannot read rules.*unordered/s);
  const mark = site.page.locator(".rules .cm-lintRange-error");
  assert.equal((await mark.allInnerTexts()).join(""), "unorderd: true}");

  await site.page.getByRole("button", { name: "Go to line 3" }).click();
  for (let step = 0; step < "unorder".length; step++) await site.page.keyboard.press("ArrowRight");
  await site.page.keyboard.type("e");
  assert.match(await site.text("#verdict"), /Drift/);
  assert.equal(await mark.count(), 0);
});

test("dropped files are read as they were saved, and joined", async (t) => {
  const site = await visit(t, { example: "empty" });
  assert.match(await site.text("#verdict"), /Waiting for desired and live/);
  await site.drop("Desired", {
    "a.yaml": Buffer.from(`\ufeff${configMap("a", "grüß").replaceAll("\n", "\r\n")}`, "utf16le"),
    "b.yaml": Buffer.from(`\ufeff${configMap("b", "two").trimEnd()}`),
  });
  const buffer = Buffer.from(`${configMap("a", "grüß")}---\n${configMap("b", "two")}`);
  const picker = site.page.locator(".live [type=file]");
  await picker.setInputFiles({ name: "live.yaml", mimeType: "text/yaml", buffer });
  await site.page.getByText("None of 2 objects drifted").waitFor();

  await site.paste("Desired", configMap("a", "grüß"));
  assert.match(await site.text("#verdict"), /In sync.*Only in live.*ConfigMap b/s);

  await site.drop("Live", { "photo.png": Buffer.of(0x89, 0x50, 0xff) });
  await site.page.getByText("photo.png: the file is not").waitFor();
});

test("a thousand objects are listed drift first, and can be filtered and picked", async (t) => {
  const site = await visit(t, { example: "empty" });
  const stream = (value) =>
    Array.from({ length: 1000 }, (_, at) => configMap(`app-${at}`, value(at))).join("---\n");
  await site.paste(
    "Desired",
    stream(() => "old"),
  );
  await site.paste(
    "Live",
    stream((at) => (at === 700 || at === 900 ? `new-${at}` : "old")),
  );
  assert.match(await site.text("#verdict"), /2 of 1,000 objects drifted/);
  assert.match(await site.text("#changes"), /new-700/);
  assert.ok((await site.page.locator("#objects label").count()) < 1000);

  await site.page.getByRole("radio", { name: "app-700" }).press("ArrowDown");
  await site.page.locator("#changes", { hasText: "new-900" }).waitFor();
  await site.page.getByRole("searchbox").fill("app-999");
  await site.page.getByRole("radio", { name: "app-999" }).check();
  await site.page.getByText("No real drift").waitFor();
});

test("the keyboard passes through the editors, and works the tabs and the switch", async (t) => {
  const site = await visit(t);
  const { keyboard } = site.page;
  await site.editor("Desired").focus();
  for (let stop = 0; stop < 5; stop++) await keyboard.press("Tab");
  await keyboard.press("ArrowLeft");
  assert.ok(await site.editor("Aligned manifest").isVisible());
  for (const key of ["Home", "Tab", "ArrowLeft"]) await keyboard.press(key);
  assert.match(await site.text("#diff"), /managedFields/);
});

test("it follows the system's colours until the button is pressed", async (t) => {
  const { page } = await visit(t, { colorScheme: "dark" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  assert.notEqual(await background(), dark);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  assert.equal(await background(), dark);
});

test("a narrow screen never scrolls sideways, and keeps the verdict in sight", async (t) => {
  const viewport = { width: 360, height: 640 };
  const site = await visit(t, { viewport, example: "controller-annotations" });
  await site.page.getByRole("radio", { name: "What a text diff sees" }).check();
  await site.editor("Rules").click();
  const width = await site.page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, viewport.width);
  const { y, height } = await site.page.locator("#verdict").boundingBox();
  assert.ok(y >= 0 && y + height < viewport.height);
});
