import type { Identity } from "truedrift";

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function objectName({ kind, namespace, name }: Identity): string {
  return `${kind} ${namespace && `${namespace}/`}${name}`.trim() || "The document";
}

/** The engine words its messages to follow a colon; here they stand alone. */
export function sentence(text: string): string {
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
}
