// The entry point for browsers and bundlers: importing it waits until the module has loaded.

import init from "../generated/truedrift.js";

await init({ module_or_path: new URL("truedrift.wasm", import.meta.url) });

export * from "./api.js";
