// The side-by-side diff, and the switch between its two lenses.

import { byId, element, fill, inputById, paged, unfolder } from "../dom.js";
import { type Block, differingRows, type Line, type Row } from "../line-diff.js";
import type { Detail } from "../session.js";
import { count } from "../words.js";

/** Rows kept on each side of a difference. */
const CONTEXT = 3;
/** Rows kept at each end of a long run of differences. */
const LONG_RUN_ENDS = 6;
/** Fewer rows than this take no more room than the button that would hide them. */
const SHORTEST_FOLD = 3;

export function showDiff({ textDiff, realDiff, changes }: Detail): void {
  fill(byId("count-text"), count(differingRows(textDiff), "line"));
  fill(byId("count-real"), count(differingRows(realDiff), "line"));

  const textLens = inputById("lens-text").checked;
  const blocks = textLens ? textDiff : realDiff;
  if (differingRows(blocks) > 0) {
    const heading = element(
      "div",
      "row heading",
      element("b", "", "Desired"),
      element("b", "", "Live"),
    );
    const parts = blocks.flatMap((block, at) => fold(block, at === 0, at === blocks.length - 1));
    fill(
      byId("diff"),
      element(
        "div",
        "diff card",
        heading,
        paged(parts, (part) => part()),
      ),
    );
    return;
  }
  const text =
    changes.length > 0
      ? "No line differs as shown. The changes are listed above."
      : textLens
        ? "The two sides are the same."
        : "No real drift. Live is what desired asks for.";
  fill(byId("diff"), element("p", "empty card", text));
}

/** The block's rows, each made only when it is shown, with a dull middle behind a button. */
function fold({ differs, rows }: Block, first: boolean, last: boolean): (() => Node)[] {
  const head = differs ? LONG_RUN_ENDS : first ? 0 : CONTEXT;
  const tail = differs ? LONG_RUN_ENDS : last ? 0 : CONTEXT;
  const render = (row: Row): HTMLElement => renderRow(row, differs);
  const lazily = (some: Row[]): (() => Node)[] => some.map((row) => () => render(row));
  if (rows.length < head + tail + SHORTEST_FOLD) return lazily(rows);

  const middle = rows.slice(head, rows.length - tail);
  const label = count(middle.length, differs ? "more differing line" : "unchanged line");
  return [
    ...lazily(rows.slice(0, head)),
    () => unfolder(label, () => paged(middle, render)),
    ...lazily(rows.slice(rows.length - tail)),
  ];
}

function renderRow({ left, right }: Row, differs: boolean): HTMLElement {
  return element(
    "div",
    differs ? "row differs" : "row same",
    cell("desired", left, differs ? "del" : "span"),
    cell("live", right, differs ? "ins" : "span"),
  );
}

function cell(side: string, line: Line | undefined, tag: "del" | "ins" | "span"): HTMLElement {
  if (!line) return element("div", "cell absent");
  const number = element("span", "number", String(line.number));
  // Apart from the indent, so that a wrapped line stays under its own start.
  const text = line.text.trimStart();
  const indent = element("span", "indent", line.text.slice(0, line.text.length - text.length));
  return element(
    "div",
    `cell ${side}`,
    number,
    element(tag, "text", indent, element("span", "", text)),
  );
}
