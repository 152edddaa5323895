// The page's side of the worker, which keeps the engine off the thread that handles typing.

import type { Method, Reply, Request } from "./protocol.js";
import type { Session } from "./session.js";

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** The worker replies in the order it was asked. */
const waiting: ((reply: Reply<unknown>) => void)[] = [];

function nextReply<T>(): Promise<Reply<T>> {
  return new Promise((resolve) => waiting.push(resolve as (reply: Reply<unknown>) => void));
}

const loaded = nextReply<undefined>();

worker.addEventListener("message", ({ data }: MessageEvent<Reply<unknown>>) => {
  waiting.shift()?.(data);
});
worker.addEventListener("error", () => {
  const help = "It needs WebAssembly with SIMD, and a page served over HTTP.";
  waiting.shift()?.({ problem: { message: "the engine could not be loaded", help } });
});

export async function ask<M extends Method>(
  method: M,
  argument: Request<M>["argument"],
): Promise<Reply<ReturnType<Session[M]>>> {
  const { problem } = await loaded;
  if (problem) return { problem };
  worker.postMessage({ method, argument } satisfies Request<M>);
  return nextReply();
}
