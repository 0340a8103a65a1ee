import { useMemo } from "react";
import { useStore } from "zustand";
import type { ChatActions, Copilot, CopilotState, ThreadActions } from "#client/internal";
import { useProvider } from "./context.js";

/** The engine and its actions. It never causes a render, and changes only when the storage's scope does. */
export function useCopilotEngine(): Copilot {
  return useProvider().copilot;
}

/** One value of the state. The selector must return a primitive or a value that the state holds. */
export function useCopilotState<Value>(selector: (state: CopilotState) => Value): Value {
  return useStore(useCopilotEngine().store, selector);
}

/** The whole state and every action. It renders on each change, so keep it near the chat's own UI. */
export function useCopilot(): CopilotState & ChatActions & ThreadActions {
  const copilot = useCopilotEngine();
  const state = useStore(copilot.store);
  return useMemo(() => ({ ...copilot, ...state }), [copilot, state]);
}
