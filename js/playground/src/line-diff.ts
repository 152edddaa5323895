// Lays two texts side by side, line by line.

import { diffArrays } from "diff";

export interface Line {
  number: number;
  text: string;
}

export interface Row {
  left?: Line;
  right?: Line;
}

/** Consecutive rows that all differ, or that all agree. */
export interface Block {
  differs: boolean;
  rows: Row[];
}

/** After this long the search for common lines ends, and the texts count as wholly different. */
const TIME_LIMIT_MS = 1000;

export function diffLines(leftText: string, rightText: string): Block[] {
  const [left, right] = [lines(leftText), lines(rightText)];
  const parts = diffArrays(texts(left), texts(right), { timeout: TIME_LIMIT_MS });
  if (!parts) return [block(true, left, right)];

  const blocks: Block[] = [];
  const shown = { left: 0, right: 0 };
  const seen = { left: 0, right: 0 };
  const close = (differs: boolean): void => {
    const next = block(
      differs,
      left.slice(shown.left, seen.left),
      right.slice(shown.right, seen.right),
    );
    if (next.rows.length > 0) blocks.push(next);
    Object.assign(shown, seen);
  };
  for (const { added, removed, count } of parts) {
    const common = !added && !removed;
    if (common) close(true);
    if (!added) seen.left += count;
    if (!removed) seen.right += count;
    if (common) close(false);
  }
  close(true);
  return blocks;
}

export function differingRows(blocks: Block[]): number {
  return blocks.reduce((sum, { differs, rows }) => sum + (differs ? rows.length : 0), 0);
}

function lines(text: string): Line[] {
  const all = text ? text.replace(/\n$/, "").split("\n") : [];
  return all.map((line, index) => ({ number: index + 1, text: line }));
}

function texts(side: Line[]): string[] {
  return side.map((line) => line.text);
}

function block(differs: boolean, left: Line[], right: Line[]): Block {
  const length = Math.max(left.length, right.length);
  return {
    differs,
    rows: Array.from({ length }, (_, at) => ({ left: left[at], right: right[at] })),
  };
}
