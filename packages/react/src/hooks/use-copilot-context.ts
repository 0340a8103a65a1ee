import { useEffect, useRef } from "react";
import type { ContextSource } from "#client/internal";
import { useCopilotEngine } from "./use-copilot.js";

/** Tells the model about the app while the component is mounted. It travels with the turn in which it changed. */
export function useCopilotContext(source: ContextSource): void;
export function useCopilotContext(description: string, value: unknown): void;
export function useCopilotContext(first: ContextSource | string, value?: unknown): void {
  const copilot = useCopilotEngine();
  const source = typeof first === "string" ? { description: first, value } : first;
  const held = useRef({ ...source });
  useEffect(() => void Object.assign(held.current, source));
  useEffect(() => copilot.addContext(held.current), [copilot]);
}
