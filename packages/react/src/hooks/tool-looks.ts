import type { ReactNode } from "react";
import { useInsertionEffect, useSyncExternalStore } from "react";
import type { LabelledCall, ToolLabel } from "#client/internal";
import { createRegistry, type Registry } from "#client/internal";
import type { ErrorInfo } from "#core/errors";
import type { JsonValue, ModelOutput } from "#core/messages";
import type { Erased } from "#core/tool";
import { perEngine } from "./per-engine.js";
import { useCopilotEngine } from "./use-copilot.js";
import { useRegistration } from "./use-registration.js";

export interface ToolCallProps<Args = Record<string, JsonValue>, Result = unknown> extends LabelledCall<Args, Result> {
  toolCallId: string;
  toolName: string;
  /** The call in words: what the tool's `label` gives, or else its name. */
  label: string;
  error: ErrorInfo | undefined;
  modelOutput: ModelOutput | undefined;
  approve(): Promise<void>;
  deny(reason?: string): Promise<void>;
  /** Gives the result of a tool that has no `execute`. */
  respond(result: Result): Promise<void>;
}

export type ToolRenderer = (call: ToolCallProps<Erased, Erased>) => ReactNode;

/** How the calls of a tool are drawn. */
export interface ToolLook {
  render?: ToolRenderer;
  label?: ToolLabel<Erased, Erased>;
}

interface Looks {
  mounted: Registry<ToolLook>;
  /** Outlives the component, so that leaving a route does not turn its calls back into bare cards. */
  latest: Map<string, ToolLook>;
}

const looksOf = /* @__PURE__ */ perEngine((): Looks => ({ mounted: createRegistry(), latest: new Map() }));

export function useToolLook(name: string, { render, label }: ToolLook): void {
  const { mounted, latest } = looksOf(useCopilotEngine());
  // Before the registry's effects, whose listeners read it.
  useInsertionEffect(() => void latest.set(name, { render, label }));
  useRegistration(mounted, `render:${name}`, render && { render });
  useRegistration(mounted, `label:${name}`, label === undefined ? undefined : { label });
}

function useLook<Part extends keyof ToolLook>(name: string, part: Part): ToolLook[Part] | undefined {
  const { mounted, latest } = looksOf(useCopilotEngine());
  const read = (): ToolLook[Part] | undefined => (mounted.get(`${part}:${name}`) ?? latest.get(name))?.[part];
  return useSyncExternalStore(mounted.subscribe, read, () => undefined);
}

/** The `render` of a tool, also after its component has gone. Do not call it in the component that gives it. */
export function useToolRenderer(toolName: string): ToolRenderer | undefined {
  return useLook(toolName, "render");
}

/** A test for whether a tool has a `render`. The caller renders again when one is mounted. */
export function useHasRender(): (toolName: string) => boolean {
  const { mounted, latest } = looksOf(useCopilotEngine());
  useSyncExternalStore(
    mounted.subscribe,
    () => mounted.entries().length,
    () => 0,
  );
  return (name) => Boolean((mounted.get(`render:${name}`) ?? latest.get(name))?.render);
}

export function useToolLabel(toolName: string): ToolLook["label"] {
  const { tools } = useCopilotEngine();
  const registered = useSyncExternalStore(
    tools.subscribe,
    () => tools.get(toolName)?.label,
    () => undefined,
  );
  return useLook(toolName, "label") ?? registered;
}
