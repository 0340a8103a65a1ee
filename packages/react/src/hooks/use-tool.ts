import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import type { AnyClientTool, ClientTool, ToolLabel } from "#client/internal";
import { toCopilotError } from "#core/errors";
import type { JsonValue } from "#core/messages";
import { type ArgsOf, declareTool, type Erased, type ToolSchema } from "#core/tools/tool";
import { type ToolCallProps, useRegisterLook } from "./tool-looks.js";
import { useCopilotEngine } from "./use-copilot.js";
import { useRegistration } from "./use-registration.js";

export interface UseToolOptions<Schema extends ToolSchema, Result> extends ClientTool<Schema, Result> {
  /** Replaces the call's card, for live and restored calls alike. */
  render?: (call: ToolCallProps<ArgsOf<Schema>, NoInfer<Result>>) => ReactNode;
  /** While false, the model is not offered the tool. Its earlier calls still render. */
  enabled?: boolean;
}

/** Only draws the calls of a server tool. */
export interface RenderToolOptions<Args = Record<string, JsonValue>, Result = JsonValue> {
  description?: undefined;
  render?: (call: ToolCallProps<Args, Result>) => ReactNode;
  label?: ToolLabel<Args, Result>;
}

/** Offers a tool while the component is mounted. A call always runs the closure of the latest render. */
export function useTool<Schema extends ToolSchema, Result>(name: string, options: UseToolOptions<Schema, Result>): void;
export function useTool<Args = Record<string, JsonValue>, Result = JsonValue>(
  name: string,
  options: RenderToolOptions<Args, Result>,
): void;
export function useTool(
  name: string,
  options: UseToolOptions<Erased, Erased> | RenderToolOptions<Erased, Erased>,
): void {
  const copilot = useCopilotEngine();
  const definition = options.description !== undefined || "execute" in options ? (options as AnyClientTool) : undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a mistake shows at mount; each request checks again
  useEffect(() => {
    try {
      if (definition) declareTool(name, definition);
    } catch (thrown) {
      copilot.reportError(toCopilotError(thrown, "invalid_usage"));
    }
  }, [name]);
  useRegistration(copilot.tools, name, "enabled" in options && options.enabled === false ? undefined : definition);
  useRegisterLook("render", name, options.render);
  useRegisterLook("label", name, options.label);
}

/** One fact about the tool that is offered under this name, if any is. */
export function useOfferedTool<Value>(name: string, select: (tool: AnyClientTool | undefined) => Value): Value {
  const { tools } = useCopilotEngine();
  return useSyncExternalStore(
    tools.subscribe,
    () => select(tools.get(name)),
    () => select(undefined),
  );
}

/** Whether a tool has no `execute`, and so gets its result through `respond`. */
export function useAsksPerson(toolName: string): boolean {
  return useOfferedTool(toolName, (tool) => tool !== undefined && !tool.execute);
}
