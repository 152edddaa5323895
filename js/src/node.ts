// The entry point for Node, which can read the module from disk before the first call.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { initSync } from "#binding";

initSync({ module: readFileSync(join(__dirname, "node.wasm")) });

export * from "./api.js";
