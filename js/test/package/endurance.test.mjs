// The module over many calls, and after the worst that a call can meet.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mock, test } from "node:test";

import { inCheckout } from "../install.mjs";

// The package does not export its memory, so watch it make the instance.
const instances = mock.method(WebAssembly, "Instance").mock;
const { Engine, normalize, toYaml } = await import("truedrift");
const memorySize = () => instances.calls.at(-1).result.exports.memory.buffer.byteLength;

const RULES = "version: 1\nrules: [{path: ports, unordered: true}]";
const REORDERED = ["ports: [80, 443]", '{"ports": [443, 80]}'];
const DEPTH_LIMIT = 256;

function nested(depth, leaf) {
  return '{"a":'.repeat(depth) + leaf + "}".repeat(depth);
}

test("memory stays flat over 100,000 calls, failing ones among them", () => {
  const engine = new Engine(RULES);
  const calls = [
    (round) => normalize(`{"key${round}": 1}`, { other: round }),
    () => engine.normalize(...REORDERED, { aligned: true, normalized: true }),
    () => normalize(...REORDERED, RULES),
    () => assert.throws(() => normalize("a: [", "a: 1"), { kind: "syntax" }),
    () => assert.throws(() => engine.normalize("a: 1", "a: 1", { no: 1 }), TypeError),
  ];
  const run = (count) => {
    for (let round = 0; round < count; round++) calls[round % calls.length](round);
  };
  run(1000);
  const settled = memorySize();
  run(100_000);
  assert.equal(memorySize(), settled);
  assert.equal(instances.callCount(), 1);
});

test("the stack holds documents at the nesting limit, and deeper ones are refused", () => {
  const views = { original: true, normalized: true, aligned: true };
  const [desired, live] = [nested(DEPTH_LIMIT, 1), nested(DEPTH_LIMIT, 2)];
  for (const spelling of [desired, toYaml(JSON.parse(desired))]) {
    const [{ changes, aligned }] = normalize(spelling, live, "", views).resources;
    assert.equal(changes[0].pointer, "/a".repeat(DEPTH_LIMIT));
    assert.equal(JSON.stringify(aligned), desired);
  }
  for (const depth of [DEPTH_LIMIT + 1, 100_000]) {
    assert.throws(() => normalize(nested(depth, 1), live), { kind: "limit", input: "desired" });
  }
});

test("an engine still works after memory ran out in the middle of a call", () => {
  const script = `
    const { Engine } = require("truedrift");
    const engine = new Engine(${JSON.stringify(RULES)});
    const huge = JSON.stringify({ items: Array(3_000_000).fill(1) });
    for (let round = 0; round < 3; round++) {
      try { engine.normalize(huge, huge); } catch (error) { console.log(error.name); }
      console.log(engine.normalize(...${JSON.stringify(REORDERED)}).resources[0].verdict);
    }
  `;
  const capAt32MiB = "--wasm-max-mem-pages=512";
  const options = { cwd: inCheckout("js"), encoding: "utf8" };
  const output = execFileSync(process.execPath, [capAt32MiB, "--eval", script], options);
  assert.equal(output, "RuntimeError\nin-sync\n".repeat(3));
});
