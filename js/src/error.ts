import type { ErrorDetails, ErrorKind, InputName } from "./types.js";

/** An input that cannot be used, and the place of the fault. */
export class TruedriftError extends Error {
  override readonly name = "TruedriftError";
  /** What sort of fault it is. */
  readonly kind: ErrorKind;
  /** Which argument holds the fault. */
  readonly input: InputName;
  /** The name of that argument again, or empty if the fault has no one place in it. */
  readonly file: string;
  /** Counted from 1. */
  readonly line: number | undefined;
  /** In characters, counted from 1. */
  readonly column: number | undefined;
  /** What to do about it. */
  readonly help: string | undefined;

  constructor(details: ErrorDetails) {
    super(details.message);
    this.kind = details.kind;
    this.input = details.input;
    this.file = details.file;
    this.line = details.line;
    this.column = details.column;
    this.help = details.help;
  }

  /** The error as every other host reports it. */
  toJSON(): ErrorDetails {
    const { kind, message, input, file, line, column, help } = this;
    return { kind, message, input, file, line, column, help };
  }
}
