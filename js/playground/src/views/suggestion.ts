// The offer of rules that would explain some of the drift.

import type { Suggestion } from "truedrift";

import { button, byId, element, fill } from "../dom.js";
import { count } from "../words.js";

export function showSuggestion(
  { rules, before, after }: Suggestion,
  onAdd: (rules: string) => void,
): void {
  const claim = `${before - after} of ${count(before, "change")} may be only order or spelling.`;
  const add = button("primary", "Add suggested rules", () => {
    onAdd(rules);
  });
  const text = element("details", "", element("summary", "", claim), element("pre", "", rules));
  fill(byId("suggestion"), element("div", "suggestion card", text, add));
}

export function hideSuggestion(): void {
  fill(byId("suggestion"));
}
