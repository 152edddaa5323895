import assert from "node:assert/strict";
import { test } from "node:test";

import { normalize, toJson, TruedriftError } from "truedrift";

import { CASE_FILES } from "../cases.mjs";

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
    for (const item of cases) {
      const { name, expect, error } = item;
      // Read back as the case file was, so that both round a large integer alike.
      const actual = JSON.parse(toJson(outcome(item)));
      assert.deepEqual({ name, ...actual }, error ? { name, error } : { name, expect });
    }
  });
}
