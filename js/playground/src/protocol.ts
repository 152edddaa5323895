// The messages between the page and its worker.

import type { InputName } from "truedrift";

import type { Session } from "./session.js";

export type Method = keyof Session;

export interface Request<M extends Method = Method> {
  method: M;
  argument: Parameters<Session[M]>[0];
}

/** Why there is no answer. It names an input if the fault lies there. */
export interface Problem {
  message: string;
  input?: InputName;
  line?: number;
  column?: number;
  help?: string;
}

export type Reply<T> = { value: T; problem?: undefined } | { problem: Problem };
