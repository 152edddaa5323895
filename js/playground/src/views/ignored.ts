// The differences that are not drift, each under the reason and rule that excused it.

import { byId, element, fill, paged } from "../dom.js";
import type { Detail, Excuse } from "../session.js";
import { count, sentence } from "../words.js";
import { fieldPath, owner, withCode } from "./prose.js";

export function showIgnored({ excuses }: Detail): void {
  const total = excuses.reduce((sum, { fields }) => sum + fields.length, 0);
  const heading = element("h3", "", `${count(total, "difference")} ignored, and why`);
  const list = element("div", "card", paged(excuses, render));
  fill(byId("ignored"), ...(total > 0 ? [heading, list] : []));
}

function render(excuse: Excuse): HTMLElement {
  const rows = paged(excuse.fields, (field) =>
    element("div", "field", fieldPath(field.path), owner(field.owner)),
  );
  const why = element("p", "why", ...withCode(sentence(excuse.explanation)), " ", citation(excuse));
  const tag = element("span", "tag", excuse.reason);
  return element("div", "excuse", tag, element("div", "", why, rows));
}

function citation({ rule, source }: Excuse): HTMLElement {
  // A rule file can name any source, and only a web page is safe to link to.
  if (!source.startsWith("https://")) return element("span", "rule", rule);
  const link = element("a", "rule", rule);
  return Object.assign(link, { href: source, title: source, target: "_blank", rel: "noreferrer" });
}
