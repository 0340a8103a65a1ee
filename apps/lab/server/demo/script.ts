import type { ToolAnswer, Turn } from "./turn.js";

export interface Call {
  name: string;
  args?: object;
}

/** Yields tool calls, is given their results, and returns its answer. It is replayed for each request of a turn. */
export type Script = (turn: Turn) => Generator<Call, string | Promise<string>, ToolAnswer>;

/** Answers without a tool. */
export type Answer = (turn: Turn) => string | Promise<string>;

export const inList = new Intl.ListFormat("en");

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
