// The banner that gives the answer at a glance.

import type { Identity } from "truedrift";

import { button, byId, type Child, element, fill } from "../dom.js";
import type { Problem } from "../protocol.js";
import type { Overview, Summary } from "../session.js";
import { count, objectName, sentence } from "../words.js";
import { withCode } from "./prose.js";

const ADVICE = {
  none: "has nothing to apply",
  create: "is not in live, and needs creating",
  update: "needs an update",
  recreate: "differs in an immutable field, and needs recreating",
};

export function showVerdict({ objects, unmanaged }: Overview): void {
  const total = (of: (object: Summary) => number): number =>
    objects.reduce((sum, object) => sum + of(object), 0);
  const changes = total((object) => object.changes);
  const ignored = total((object) => object.ignored);
  const drifted = objects.filter((object) => object.changes > 0).length;
  const share = drifted > 0 ? drifted.toLocaleString("en") : "None";
  const only = objects.length === 1 ? objects[0] : undefined;

  const facts = [
    only
      ? `${objectName(only)} ${ADVICE[only.action]}.`
      : `${share} of ${count(objects.length, "object")} drifted.`,
    ignored > 0 && `${count(ignored, changes ? "other difference" : "difference")} ignored.`,
    onlyInLive(unmanaged),
  ];
  const title = changes ? `Drift: ${count(changes, "real change")}` : "In sync";
  show(changes ? "drift" : "in-sync", title, [facts.filter(Boolean).join(" ")]);
}

function onlyInLive([first, ...others]: Identity[]): string | undefined {
  const rest = others.length > 0 ? ` and ${count(others.length, "other")}` : "";
  return first && `Only in live, which is not drift: ${objectName(first)}${rest}.`;
}

export function showProblem({ message, input, line, help }: Problem, goTo: () => void): void {
  const text = [message, help].flatMap((part) => (part ? [sentence(part)] : [])).join(" ");
  const link = line !== undefined && button("", `Go to line ${line}`, goTo);
  show("problem", input ? `Cannot read ${input}` : "No result", withCode(text), link);
}

export function showWaiting(missing: string[]): void {
  const text = "The result appears as you type. Secret values stay masked in it.";
  show("waiting", `Waiting for ${missing.join(" and ")}`, [text]);
}

function show(state: string, title: string, text: Child[], action?: Child): void {
  const banner = byId("verdict");
  banner.dataset.state = state;
  fill(banner, element("div", "", element("h2", "", title), element("p", "", ...text)), action);
}
