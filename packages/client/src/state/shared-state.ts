import type { CallRef } from "#core/calls";
import type { JsonValue, Message } from "#core/messages";
import type { ToolSchema } from "#core/tool";
import type { AnyClientTool } from "../tools/client-tool.js";

export interface SharedStateOptions<Value = unknown> {
  /** What the value is, for the model. */
  description: string;
  schema: ToolSchema<Value>;
  /** The model's changes wait until the person has agreed. */
  needsApproval?: boolean;
  get(): Value;
  /** `get` must give this value from now on. */
  set(value: Value): void;
}

/** A value that the person and the model both edit. */
export interface SharedState extends SharedStateOptions {
  key: string;
  /** Tells the tool which call it is about to run, so that it knows what the model had seen. */
  expect(call: CallRef, messages: readonly Message[]): void;
}

export function stateToolName(key: string): string {
  return `edit_${key}`;
}

export function stateContextName(key: string): string {
  return `Shared state "${key}"`;
}

export function sharedStateOf(tool: AnyClientTool | undefined): SharedState | undefined {
  return (tool as { shared?: SharedState } | undefined)?.shared;
}

export function readState({ get }: SharedState): JsonValue {
  return JSON.parse(JSON.stringify(get() ?? null));
}
