import { useId, useSyncExternalStore } from "react";
import { useShallow } from "zustand/react/shallow";
import { createRegistry } from "#client/internal";
import { perEngine } from "./per-engine.js";
import { useCopilotEngine } from "./use-copilot.js";
import { useRegistration } from "./use-registration.js";

const sourcesOf = /* @__PURE__ */ perEngine(() => createRegistry<readonly string[]>());

const NONE: readonly string[] = [];

/** Offers prompts while the component is mounted. A click sends one. */
export function useSuggestions(prompts: readonly string[]): void {
  // An inline array is new on each render, and would render the chat each time.
  const stable = useShallow((given: readonly string[]) => given)(prompts);
  useRegistration(sourcesOf(useCopilotEngine()), useId(), stable);
}

/** What the mounted components offer through `useSuggestions`. */
export function usePageSuggestions(): readonly string[] {
  const sources = sourcesOf(useCopilotEngine());
  const read = useShallow(() => [...new Set(sources.entries().flatMap(([, prompts]) => prompts))]);
  return useSyncExternalStore(
    sources.subscribe,
    () => read(undefined),
    () => NONE,
  );
}
