// The package as a user gets it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { CASE_FILES } from "../cases.mjs";
import { inCheckout, installTarball } from "../install.mjs";

const folder = installTarball();

function node(...args) {
  return execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
}

function run(file, code) {
  writeFileSync(join(folder, file), code);
  return node(file);
}

test("it brings no other package", () => {
  const installed = readdirSync(join(folder, "node_modules"));
  assert.deepEqual(
    installed.filter((name) => !name.startsWith(".")),
    ["truedrift"],
  );
});

test("the README's examples print what it shows, with import and with require", () => {
  const readme = readFileSync(join(folder, "node_modules/truedrift/README.md"), "utf8");
  const examples = [...readme.matchAll(/```js\n(.*?)```\n\n```text\n(.*?)```/gs)];
  assert.equal(examples.length, readme.match(/```js\n/g).length);
  for (const [, code, output] of examples) {
    assert.equal(run("example.mjs", code), output);
    const required = code.replace(/import (.*) from (".*");/, "const $1 = require($2);");
    assert.equal(run("example.cjs", required), output);
  }
});

test("its types resolve from both kinds of module, fit every case, and refuse misuse", () => {
  const literals = CASE_FILES.flatMap(({ cases }) => cases).map(({ expect, error }) =>
    error
      ? `(${JSON.stringify(error)}) satisfies ErrorDetails;`
      : `(${JSON.stringify(expect)}) satisfies Diff;`,
  );
  const code = `
    import { type Diff, Engine, type ErrorDetails, normalize } from "truedrift";
    ${literals.join("\n")}
    const diff: Diff = normalize("a: 1", new Uint8Array(), { version: 1 }, { aligned: true });
    export const verdict: "in-sync" | "drift" = diff.resources[0].verdict;
    // @ts-expect-error: a change need not have an owner.
    export const owner: string = diff.resources[0].changes[0].owner;
    // @ts-expect-error: there is no such option.
    new Engine().normalize({}, {}, { showSecret: true });
  `;
  const files = ["check.mts", "check.cts"];
  for (const file of files) writeFileSync(join(folder, file), code);
  const tsc = inCheckout("js/node_modules/typescript/bin/tsc");
  const flags = ["--noEmit", "--strict", "--module", "node16", "--lib", "es2022"];
  assert.equal(node(tsc, ...flags, ...files), "");
});
