// Answers each request in turn, after one empty reply that says the engine has loaded.

import { TruedriftError } from "truedrift";

import type { Reply, Request } from "./protocol.js";
import { session } from "./session.js";

function answer({ method, argument }: Request): Reply<unknown> {
  try {
    return { value: session[method](argument as never) };
  } catch (error) {
    return {
      problem: error instanceof TruedriftError ? error.toJSON() : { message: String(error) },
    };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  postMessage(answer(data));
});
postMessage({ value: undefined });
