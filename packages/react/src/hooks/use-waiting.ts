import { useCopilotState } from "./use-copilot.js";

/** Whether the turn cannot go on without the person. */
export function useWaiting(): boolean {
  return useCopilotState((state) => state.tickets.length + state.consents.length > 0);
}
