import * as binding from "#binding";
import { type Input, toBytes } from "./input.js";
import { call, Handle } from "./instance.js";
import { fromJson, toJson } from "./json.js";
import type { Diff, Options, Reason, RuleInfo, Suggestion } from "./types.js";

export { TruedriftError } from "./error.js";
export type { Input } from "./input.js";
export { toJson } from "./json.js";
export type * from "./types.js";

/** The built-in rules and your own, compiled once for many comparisons. */
export class Engine {
  readonly #compiled: Handle<binding.Engine>;

  /** @throws TruedriftError if the rules are not valid. */
  constructor(rules?: Input | null) {
    const bytes = toBytes(rules ?? "", "rules").slice();
    this.#compiled = new Handle(() => new binding.Engine(bytes));
  }

  /**
   * Compares each desired object with its live counterpart.
   *
   * @throws TruedriftError if an input cannot be read.
   */
  normalize(desired: Input, live: Input, options?: Options): Diff {
    return this.#compare("diff", desired, live, options) as Diff;
  }

  /**
   * Proposes the narrowest rules that explain a reorder or a respelling. None hides a real change.
   *
   * @throws TruedriftError if an input cannot be read.
   */
  suggest(desired: Input, live: Input, options?: Options): Suggestion {
    return this.#compare("suggest", desired, live, options) as Suggestion;
  }

  /** The rules in force, the built-in ones first. */
  rules(): RuleInfo[] {
    return fromJson(this.#compiled.use((it) => it.rules())) as RuleInfo[];
  }

  /** Releases the compiled rules now, instead of at garbage collection. */
  free(): void {
    this.#compiled.free();
  }

  #compare(method: "diff" | "suggest", desired: Input, live: Input, options?: Options): unknown {
    const desiredBytes = toBytes(desired, "desired");
    const liveBytes = toBytes(live, "live");
    return fromJson(this.#compiled.use((it) => it[method](desiredBytes, liveBytes, options)));
  }
}

let builtin: Engine | undefined;

/**
 * Compares each desired object with its live counterpart, under the built-in rules and `rules`.
 *
 * @throws TruedriftError if an input cannot be read.
 */
export function normalize(
  desired: Input,
  live: Input,
  rules?: Input | null,
  options?: Options,
): Diff {
  if (!rules) {
    return (builtin ??= new Engine()).normalize(desired, live, options);
  }
  const engine = new Engine(rules);
  try {
    return engine.normalize(desired, live, options);
  } finally {
    engine.free();
  }
}

/**
 * Writes the rule file that says what an Argo CD or Flux ignore list says.
 *
 * @throws TruedriftError for an expression that no rule can honour.
 */
export function importRules(input: Input): string {
  const bytes = toBytes(input, "rules");
  return call(() => binding.import_rules(bytes));
}

/** Writes plain data, such as an aligned manifest, as YAML that kubectl reads back unchanged. */
export function toYaml(value: unknown): string {
  const json = toJson(value);
  return call(() => binding.to_yaml(json));
}

/** Why a difference was ignored, in the words of the command line. */
export function describeReason(reason: Reason): string {
  return call(() => binding.describe_reason(reason));
}
