// Compiled rules, and the tools around them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Engine, importRules, normalize, toJson, TruedriftError } from "truedrift";

function firewall(ports) {
  const metadata = { name: "edge" };
  return { apiVersion: "net.example.com/v1", kind: "Firewall", metadata, spec: { ports } };
}

const reordered = [firewall([80, 443]), firewall([443, 80])];
const rule = { id: "shop/ports", reason: "Any order.", source: "https://example.com/ports" };
const rules = { version: 1, rules: [{ ...rule, path: "spec.ports", unordered: true }] };
const verdict = (diff) => diff.resources[0].verdict;

test("each engine keeps its own rules, even after it is freed", () => {
  const [custom, plain] = [new Engine(rules), new Engine()];
  assert.equal(verdict(custom.normalize(...reordered)), "in-sync");
  assert.equal(verdict(plain.normalize(...reordered)), "drift");
  custom.free();
  custom.free();
  assert.equal(verdict(custom.normalize(...reordered)), "in-sync");
});

test("an error is an Error that names its input, line and column", () => {
  assert.throws(
    () => normalize("a: 1", '{\n  "a": 1,\n  "b": ]\n}'),
    (error) => {
      assert.ok(error instanceof Error && error instanceof TruedriftError);
      assert.deepEqual([error.input, error.line, error.column], ["live", 3, 8]);
      return true;
    },
  );
});

test("rules lists the built-in rules and the caller's", () => {
  const listed = new Engine(rules).rules();
  const { id, reason, source } = listed.find((it) => it.id === rule.id);
  assert.deepEqual({ id, reason, source }, rule);
  assert.equal(listed.length, new Engine().rules().length + 1);
});

test("suggested rules explain a reorder, and hide no real change", () => {
  const { rules: suggested, after } = new Engine().suggest(...reordered);
  assert.equal(after, 0);
  assert.equal(verdict(normalize(...reordered, suggested)), "in-sync");
  assert.equal(verdict(normalize(firewall([80, 22]), firewall([443, 80]), suggested)), "drift");
});

test("an Argo CD ignore list is imported as rules", () => {
  const ignored = { group: "net.example.com", kind: "Firewall", jsonPointers: ["/spec/ports"] };
  const imported = importRules({
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    metadata: { name: "edge" },
    spec: { ignoreDifferences: [ignored] },
  });
  assert.match(imported, /^version: 1$/m);
  assert.equal(verdict(normalize(...reordered, imported)), "in-sync");
});

test("secrets are masked in every view unless asked for", () => {
  const secret = (password) => {
    const data = { password: btoa(password) };
    return { apiVersion: "v1", kind: "Secret", metadata: { name: "login" }, data };
  };
  const passwords = ["heron-41-made-up", "stoat-77-made-up"];
  const views = { original: true, normalized: true, aligned: true };
  for (const showSecrets of [false, true]) {
    const shown = toJson(normalize(...passwords.map(secret), "", { ...views, showSecrets }));
    for (const password of passwords) assert.equal(shown.includes(btoa(password)), showSecrets);
  }
});
