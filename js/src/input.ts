// Turns whatever the caller holds into the bytes that the engine reads.

import { TruedriftError } from "./error.js";
import { toJson, typeName } from "./json.js";
import type { InputName } from "./types.js";

/** JSON or YAML, as text or as a file's bytes; or plain data, as `JSON.parse` gives it. */
export type Input = string | Uint8Array | ArrayBuffer | object;

const encoder = new TextEncoder();

// Allocating a buffer costs more than encoding a typical manifest, so each input reuses one.
const SCRATCH_SIZE = 128 * 1024;
const scratch: Partial<Record<InputName, Uint8Array>> = {};

/** The result may be overwritten by the next call for the same `name`. */
export function toBytes(input: Input, name: InputName): Uint8Array {
  if (typeof input === "string") {
    return encode(input, name);
  }
  if (ArrayBuffer.isView(input)) {
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  }
  if (typeName(input) === "ArrayBuffer") {
    return new Uint8Array(input as ArrayBuffer);
  }
  return encode(serialize(input, name), name);
}

function encode(text: string, name: InputName): Uint8Array {
  if (text.length <= SCRATCH_SIZE) {
    const buffer = (scratch[name] ??= new Uint8Array(SCRATCH_SIZE));
    const { read, written } = encoder.encodeInto(text, buffer);
    if (read === text.length) {
      return buffer.subarray(0, written);
    }
  }
  return encoder.encode(text);
}

function serialize(data: unknown, name: InputName): string {
  if (typeof data !== "object" || data === null) {
    throw new TypeError(`${name} must be text, bytes or an object`);
  }
  try {
    return toJson(data);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    throw new TruedriftError({ kind: "syntax", input: name, file: "", message });
  }
}
