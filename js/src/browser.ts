// The entry point for browsers and bundlers: importing it waits until the module has loaded.

import init from "#binding";

await init({ module_or_path: new URL("browser.wasm", import.meta.url) });

export * from "./api.js";
