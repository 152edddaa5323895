import { type Child, element } from "../dom.js";

/** Sets what stands between backticks as code. */
export function withCode(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", "", part) : part));
}

/** A path that breaks across lines at its dots. */
export function fieldPath(path: string): HTMLElement {
  const node = element("code", "path");
  for (const step of (path || "the whole object").split(/(?=[.[])/)) {
    node.append(step, element("wbr", ""));
  }
  return node;
}

export function owner(manager: string | undefined): Child {
  return manager !== undefined && element("span", "owner", "set by ", element("b", "", manager));
}
