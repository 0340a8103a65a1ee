import type { ToolSchema } from "#core/tools/tool";
import type { AnyClientTool } from "../tools/client-tool.js";
import type { ToolState } from "../tools/tool-state.js";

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
export interface SharedState extends SharedStateOptions, ToolState {}

export function stateToolName(key: string): string {
  return `edit_${key}`;
}

export function stateContextName(key: string): string {
  return `Shared state "${key}"`;
}

/** For the tool that `stateToolName` names, unless the app has put one of its own in that place. */
export function sharedStateOf(tool: AnyClientTool | undefined): SharedState | undefined {
  return tool?.state && "schema" in tool.state ? (tool.state as SharedState) : undefined;
}
