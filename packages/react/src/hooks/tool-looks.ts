import { type ReactNode, useInsertionEffect, useSyncExternalStore } from "react";
import { type ConsentRequest, createRegistry, type LabelledCall, type ToolLabel } from "#client/internal";
import type { ErrorInfo } from "#core/errors";
import type { JsonValue, ModelOutput, ToolMessage } from "#core/messages";
import type { Erased } from "#core/tools/tool";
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

export type ConsentRenderer = (request: ConsentRequest) => ReactNode;

/** What a feature can give: the first two by a tool's name, then by a question's topic and by a result's `view`. */
interface Looks {
  render: ToolRenderer;
  label: ToolLabel<Erased, Erased>;
  consent: ConsentRenderer;
  result: ToolRenderer;
}

const looksOf = /* @__PURE__ */ perEngine(() => ({
  mounted: createRegistry<unknown>(),
  /** Outlives the component, so that leaving a route does not turn its calls back into bare cards. */
  latest: new Map<string, unknown>(),
}));

export function useRegisterLook<Kind extends keyof Looks>(kind: Kind, name: string, look?: Looks[Kind]): void {
  const { mounted, latest } = looksOf(useCopilotEngine());
  const key = `${kind}:${name}`;
  // Before the registry's effects, whose listeners read it.
  useInsertionEffect(() => void latest.set(key, look));
  useRegistration(mounted, key, look);
}

export function useLook<Kind extends keyof Looks>(kind: Kind, name: string): Looks[Kind] | undefined {
  const { mounted, latest } = looksOf(useCopilotEngine());
  const key = `${kind}:${name}`;
  const read = (): unknown => mounted.get(key) ?? latest.get(key);
  return useSyncExternalStore(mounted.subscribe, read, () => undefined) as Looks[Kind] | undefined;
}

/** Draws the questions that tools ask with `askConsent` under this topic, in place of the usual card. */
export function useConsentCard(topic: string, render: ConsentRenderer): void {
  useRegisterLook("consent", topic, render);
}

/** Draws beneath the card of any tool's call whose result is an object with this `view`. */
export function useResultView(view: string, render: ToolRenderer): void {
  useRegisterLook("result", view, render);
}

/** The name by which a result asks for a `useResultView`. */
export function viewOf(result: unknown): string {
  const { view } = Object(result);
  return typeof view === "string" ? view : "";
}

/** The `render` of a tool, also after its component has gone. Do not call it in the component that gives it. */
export function useToolRenderer(toolName: string): ToolRenderer | undefined {
  return useLook("render", toolName);
}

/** A test for whether a call has a `render` or a view. The caller renders again when one is mounted. */
export function useHasRender(): (call: ToolMessage) => boolean {
  const { mounted, latest } = looksOf(useCopilotEngine());
  useSyncExternalStore(
    mounted.subscribe,
    () => mounted.entries().length,
    () => 0,
  );
  return ({ toolName, result }) =>
    [`render:${toolName}`, `result:${viewOf(result)}`].some((key) => mounted.get(key) ?? latest.get(key));
}
