import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { inCheckout } from "./install.mjs";

const folder = inCheckout("tests/cases");

/** The case files that every host runs, each as its name and its cases. */
export const CASE_FILES = readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith(".json"))
  .map((file) => ({ file, cases: JSON.parse(readFileSync(join(folder, file), "utf8")).cases }));

/** The outcome is JSON text, read as the case file was, so both round a large integer alike. */
export function assertOutcome({ name, expect, error }, outcome) {
  assert.deepEqual({ name, ...JSON.parse(outcome) }, error ? { name, error } : { name, expect });
}
