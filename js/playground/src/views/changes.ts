// The real differences of one object, and what limits the answer.

import type { Change } from "truedrift";

import { byId, type Child, element, fill, paged } from "../dom.js";
import type { Detail, ShownChange } from "../session.js";
import { fieldPath, owner, withCode } from "./prose.js";

const MEANING: Record<Change["kind"], string> = {
  changed: "Both sides have a value, and the values differ",
  missing: "Desired sets it, and live lacks it",
  removed: "It was applied earlier and dropped from desired, but is still live",
  added: "Only live has it, and a person put it there or may have",
};

export function showChanges({ changes, hints }: Detail): void {
  fill(
    byId("changes"),
    changes.length > 0 && element("div", "changes card", paged(changes, row)),
    ...hints.map(note),
  );
}

function row(change: ShownChange): HTMLElement {
  const kind = element("span", "tag drift", change.kind);
  kind.title = MEANING[change.kind];
  const facts = element(
    "div",
    "facts",
    value("desired", change.desired),
    value("live", change.live),
    owner(change.owner),
    change.immutable && element("span", "tag problem", "immutable"),
  );
  const body = element("div", "", fieldPath(change.path), facts, change.hint && note(change.hint));
  return element("div", "change", kind, body);
}

function value(side: string, text: string | undefined): Child {
  return text !== undefined && element("span", "", `${side} `, element("code", side, text));
}

function note(text: string): HTMLElement {
  return element("p", "note", ...withCode(text));
}
