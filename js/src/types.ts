// Generated from the Rust types by `UPDATE=1 cargo test -p truedrift-js`.

/** A value from a document. Integers beyond 2^53 are bigints. */
export type JsonValue =
  null | boolean | number | bigint | string | JsonValue[] | { [key: string]: JsonValue };

/**
 * What to assume, and what to return beyond the report and the patch.
 */
export type Options = Partial<{
  /**
   * The namespace of desired objects that name none, as with `kubectl -n`. Without it, that is
   * the one namespace of all live objects if they share one, and otherwise `default`.
   */
  namespace?: string,
  /**
   * Leaves secrets unmasked, in every output.
   */
  showSecrets: boolean,
  /**
   * Also returns both sides as they were given, with secrets masked as in any other output.
   */
  original: boolean,
  /**
   * Also returns both sides without their noise.
   */
  normalized: boolean,
  /**
   * Also returns desired in live's order and spelling.
   */
  aligned: boolean,
  /**
   * Leaves `ignored` empty, which is quicker for a caller that only acts on drift.
   */
  brief: boolean,
}>;

/**
 * The result of comparing two inputs.
 */
export type Diff = {
  /**
   * One entry for each desired object, in the order given.
   */
  resources: Array<Resource>,
  /**
   * Live objects that desired lacks. They are not drift.
   */
  unmanaged: Array<Identity>,
  /**
   * Names of the sources from a folder that hold no manifest.
   */
  skipped: Array<string>,
};

/**
 * Names an object. All four fields are empty for a plain document.
 */
export type Identity = {
  /**
   * The group and version, as in the manifest.
   */
  apiVersion: string,
  /**
   * The kind.
   */
  kind: string,
  /**
   * Empty for a cluster-scoped object.
   */
  namespace: string,
  /**
   * The name.
   */
  name: string,
};

/**
 * The result for one desired object.
 */
export type Resource = {
  /**
   * `Drift` exactly when there is a change.
   */
  verdict: Verdict,
  /**
   * What would bring live in line.
   */
  action: Action,
  /**
   * The real differences.
   */
  changes: Array<Change>,
  /**
   * The other differences, each with its reason.
   */
  ignored: Array<Ignored>,
  /**
   * What limits this result, and what would settle it.
   */
  hints?: Array<string>,
  /**
   * An RFC 6902 patch from live to desired. Empty when there is nothing to send.
   */
  patch: Array<JsonValue>,
  /**
   * Both sides as they were given, but for secrets, if `Options::original` asks.
   */
  original?: Sides,
  /**
   * Both sides without their noise, if `Options::normalized` asks. A text diff of the two shows
   * real drift only.
   */
  normalized?: Sides,
  /**
   * Desired in live's order and spelling, if `Options::aligned` asks.
   */
  aligned?: JsonValue,
  /**
   * The group and version, as in the manifest.
   */
  apiVersion: string,
  /**
   * The kind.
   */
  kind: string,
  /**
   * Empty for a cluster-scoped object.
   */
  namespace: string,
  /**
   * The name.
   */
  name: string,
};

/**
 * Whether live is what desired asks for.
 */
export type Verdict = "in-sync"
  | "drift";

/**
 * What would bring live in line with desired.
 */
export type Action = "none"
  | "create"
  | "update"
  | "recreate";

/**
 * One real difference.
 */
export type Change = {
  /**
   * How the two sides differ.
   */
  kind: ChangeKind,
  /**
   * Where, with list items named by key. Empty for the whole object.
   */
  path: string,
  /**
   * Where, as an RFC 6901 pointer into live. For a missing item it ends in `-`.
   */
  pointer: string,
  /**
   * Desired's value, if it has one.
   */
  desired?: JsonValue,
  /**
   * Live's value, if it has one.
   */
  live?: JsonValue,
  /**
   * The field manager that owns live's value.
   */
  owner?: string,
  /**
   * Whether the server refuses this change in place.
   */
  immutable?: boolean,
  /**
   * Advice, or what would settle a doubt.
   */
  hint?: string,
};

/**
 * How desired and live differ at one place.
 */
export type ChangeKind = "changed"
  | "missing"
  | "removed"
  | "added";

/**
 * One difference that is not drift. It holds no value, so it cannot leak one.
 */
export type Ignored = {
  /**
   * Where, with list items named by key.
   */
  path: string,
  /**
   * Why it is not drift.
   */
  reason: Reason,
  /**
   * The id of the rule or table that decided. Ids under `ownership/` name the evidence.
   */
  rule: string,
  /**
   * The field manager that owns live's value, where ownership decided.
   */
  owner?: string,
};

/**
 * Why a difference is not drift.
 */
export type Reason = "default"
  | "empty"
  | "spelling"
  | "order"
  | "filled"
  | "bookkeeping"
  | "controller"
  | "other-manager"
  | "unowned"
  | "not-applied"
  | "placeholder"
  | "satisfied"
  | "ignored"
  | "transient";

/**
 * One view of both objects.
 */
export type Sides = {
  /**
   * What live should be.
   */
  desired: JsonValue,
  /**
   * What live is. Null if the object is missing.
   */
  live: JsonValue,
};

/**
 * Rules that would explain some of the drift.
 */
export type Suggestion = {
  /**
   * A rule file in YAML. Empty if there is nothing to propose.
   */
  rules: string,
  /**
   * How many changes there are without these rules.
   */
  before: number,
  /**
   * How many changes there are with them.
   */
  after: number,
};

/**
 * A rule as it was written.
 */
export type RuleInfo = {
  /**
   * The id that reports give.
   */
  id: string,
  /**
   * Why the rule holds. A user's rule may leave it empty.
   */
  reason: string,
  /**
   * Where that is documented. A user's rule may leave it empty.
   */
  source: string,
  /**
   * Whether it ships with truedrift.
   */
  builtin: boolean,
  /**
   * The whole entry of the rule file. Built-in examples need the `cli` feature.
   */
  entry: JsonValue,
};

/**
 * Why an input was refused, and where.
 */
export type ErrorDetails = {
  /**
   * The class of fault.
   */
  kind: ErrorKind,
  /**
   * One lower-case line.
   */
  message: string,
  /**
   * Which input is at fault.
   */
  input: InputName,
  /**
   * The name of the source at fault. Empty if the input as a whole is.
   */
  file: string,
  /**
   * The line, counted from 1.
   */
  line?: number,
  /**
   * The column in characters, counted from 1.
   */
  column?: number,
  /**
   * What to do about it.
   */
  help?: string,
};

/**
 * The class of an [`Error`].
 */
export type ErrorKind = "syntax"
  | "manifest"
  | "rule"
  | "limit";

/**
 * One of the three inputs.
 */
export type InputName = "desired"
  | "live"
  | "rules";
