// The worker's side: holds the last comparison, and hands the page only what it is about to show.

import {
  type Action,
  type Change,
  describeReason,
  Engine,
  type Identity,
  type Ignored,
  type InputName,
  type Options,
  type Reason,
  type Resource,
  type RuleInfo,
  type Sides,
  type Suggestion,
  toJson,
  toYaml,
} from "truedrift";

import { type Block, diffLines } from "./line-diff.js";

export interface Question extends Record<InputName, string> {
  options: Options;
}

export interface Summary extends Identity {
  action: Action;
  changes: number;
  ignored: number;
}

export interface Overview {
  objects: Summary[];
  unmanaged: Identity[];
}

/** A change with its values written out, and cut short: the diff has them in full. */
export interface ShownChange extends Change {
  desired?: string;
  live?: string;
}

/** The fields that one rule ignored for one reason. */
export interface Excuse {
  reason: Reason;
  rule: string;
  explanation: string;
  /** Where the rule is documented, if it says. */
  source: string;
  fields: Ignored[];
}

export interface Detail {
  changes: ShownChange[];
  excuses: Excuse[];
  hints: string[];
  textDiff: Block[];
  realDiff: Block[];
  /** Empty if there is nothing to send. */
  patch: string;
  aligned: string;
}

const BRIEF_LENGTH = 120;

let compiled = compile("");
let resources: Resource[] = [];

export const session = {
  compare({ desired, live, rules, options }: Question): Overview {
    const views = { original: true, normalized: true, aligned: true };
    const diff = engineFor(rules).normalize(desired, live, { ...options, ...views });
    resources = diff.resources;
    return { objects: resources.map(summarize), unmanaged: diff.unmanaged };
  },

  /** Looks closer at one object of the last comparison. */
  inspect(index: number): Detail | undefined {
    const resource = resources[index];
    if (!resource) return undefined;
    const { changes, ignored, hints = [], patch, aligned } = resource;
    return {
      changes: changes.map((it) => ({ ...it, desired: brief(it.desired), live: brief(it.live) })),
      excuses: groupByExcuse(ignored),
      hints,
      textDiff: sideBySide(resource.original),
      realDiff: sideBySide(resource.normalized),
      patch: patch.length > 0 ? toJson(patch, 2) : "",
      aligned: yaml(aligned),
    };
  },

  suggest({ desired, live, rules, options }: Question): Suggestion {
    return engineFor(rules).suggest(desired, live, options);
  },
};

export type Session = typeof session;

function compile(rules: string): { rules: string; engine: Engine; byId: Map<string, RuleInfo> } {
  const engine = new Engine(rules);
  return { rules, engine, byId: new Map(engine.rules().map((rule) => [rule.id, rule])) };
}

function engineFor(rules: string): Engine {
  if (rules !== compiled.rules) {
    const previous = compiled.engine;
    compiled = compile(rules);
    previous.free();
  }
  return compiled.engine;
}

function summarize(resource: Resource): Summary {
  const { apiVersion, kind, namespace, name, action, changes, ignored } = resource;
  const identity = { apiVersion, kind, namespace, name };
  return { ...identity, action, changes: changes.length, ignored: ignored.length };
}

/** Bookkeeping goes last: every object has it, and it explains the least. */
function groupByExcuse(ignored: Ignored[]): Excuse[] {
  const excuses = new Map<string, Excuse>();
  for (const field of ignored) {
    const { reason, rule } = field;
    const key = `${reason} ${rule}`;
    const info = compiled.byId.get(rule);
    const explanation = info?.reason || describeReason(reason);
    const source = info?.source ?? "";
    const excuse = excuses.get(key) ?? { reason, rule, explanation, source, fields: [] };
    excuse.fields.push(field);
    excuses.set(key, excuse);
  }
  const rank = ({ reason }: Excuse): number => Number(reason === "bookkeeping");
  return [...excuses.values()].sort((a, b) => rank(a) - rank(b));
}

function sideBySide(pair: Sides | undefined): Block[] {
  return diffLines(yaml(pair?.desired), yaml(pair?.live));
}

function yaml(value: unknown): string {
  return value === null || value === undefined ? "" : toYaml(value);
}

function brief(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const text = toJson(value);
  return text.length > BRIEF_LENGTH ? `${text.slice(0, BRIEF_LENGTH)}…` : text;
}
