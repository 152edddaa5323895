import assert from "node:assert/strict";
import { test } from "node:test";

import { normalize, toJson, TruedriftError } from "truedrift";

import { assertOutcome, CASE_FILES } from "../cases.mjs";

function outcome({ desired, live, rules, options }) {
  try {
    return { expect: normalize(desired, live, rules, options) };
  } catch (error) {
    assert.ok(error instanceof TruedriftError, error);
    return { error };
  }
}

test("there are case files", () => assert.notEqual(CASE_FILES.length, 0));

for (const { file, cases } of CASE_FILES) {
  test(file, () => {
    for (const item of cases) assertOutcome(item, toJson(outcome(item)));
  });
}
