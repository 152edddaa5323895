// JSON text to values and back, without the silent losses of the built-in functions.
//
// Node 20 cannot write or read a bigint as JSON. So an integer beyond 2^53 passes through those
// functions as a string of its digits behind a lone surrogate, which no valid text holds.

const MARK = "\ud800";
const MARK_IN_JSON = "\\ud800";
const MARKED_INTEGER = /"\\ud800(-?\d+)"/g;

/** Beyond this the engine, like Kubernetes, holds a number as a float. */
const LARGEST_INTEGER = 2 ** 63;

/**
 * Like `JSON.stringify`, but writes a bigint as a number.
 *
 * @throws TypeError for a value that JSON would lose, such as a `Map`, `NaN` or a rounded integer.
 */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, replace, indent).replace(MARKED_INTEGER, "$1");
}

/** Reads the JSON that the binding writes. */
export function fromJson(text: string): unknown {
  return text.includes(MARK_IN_JSON) ? JSON.parse(text, revive) : JSON.parse(text);
}

function replace(key: string, value: unknown): unknown {
  const loss = lossIn(value);
  if (loss) {
    throw new TypeError(`${key ? JSON.stringify(key) : "the value"} ${loss}`);
  }
  return typeof value === "bigint" ? MARK + value.toString() : value;
}

function revive(_key: string, value: unknown): unknown {
  return typeof value === "string" && value.startsWith(MARK) ? BigInt(value.slice(1)) : value;
}

/** Says why JSON cannot be trusted to hold a value, if it cannot. */
function lossIn(value: unknown): string | undefined {
  switch (typeof value) {
    case "number": {
      const size = Math.abs(value);
      if (size > Number.MAX_SAFE_INTEGER && size <= LARGEST_INTEGER) {
        return "is beyond 2^53 and may have been rounded: pass a bigint, or the document as text";
      }
      return Number.isFinite(value) ? undefined : "is not a finite number";
    }
    case "function":
    case "symbol":
    case "object": {
      const type = typeName(value);
      return ["Object", "Array", "Null"].includes(type) ? undefined : `is a ${type}, not JSON data`;
    }
    default:
      return undefined;
  }
}

/** Such as `Map`. Unlike `instanceof`, it knows values from another realm. */
export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
