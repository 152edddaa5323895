// The links to the examples. The address names an example, and never holds anything else.

import { byId, element, fill } from "../dom.js";
import { type Example, EXAMPLES } from "../examples.js";
import { withCode } from "./prose.js";

export function startExamples(onOpen: (example: Example) => void): void {
  const links = EXAMPLES.map((example) => {
    const link = element("a", "", example.title);
    link.href = `#${example.id}`;
    link.addEventListener("click", () => {
      // The address will not change, but the reader wants the example back as it was.
      if (link.hash === location.hash) open(example);
    });
    return link;
  });

  function open(example: Example): void {
    for (const link of links) {
      link.ariaCurrent = link.hash === `#${example.id}` ? "page" : null;
    }
    const next = element("span", "next", ...withCode(example.next));
    fill(byId("example-story"), example.story, " ", next);
    onOpen(example);
  }

  const linked = (): Example | undefined => EXAMPLES.find(({ id }) => `#${id}` === location.hash);

  fill(byId("example-links"), ...links);
  addEventListener("hashchange", () => {
    const example = location.hash ? linked() : EXAMPLES[0];
    if (example) open(example);
  });
  open(linked() ?? EXAMPLES[0]);
}
