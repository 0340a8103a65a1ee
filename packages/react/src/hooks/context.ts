import { createContext, useContext } from "react";
import type { PreparedCopilot } from "#client/internal";
import { CopilotError } from "#core/errors";

export type CopilotContextValue = Pick<PreparedCopilot, "copilot" | "binding">;

export const CopilotContext = createContext<CopilotContextValue | undefined>(undefined);

export function useProvider(): CopilotContextValue {
  const value = useContext(CopilotContext);
  if (!value)
    throw new CopilotError("invalid_usage", "Sightline's hooks and components must be inside <CopilotProvider>.");
  return value;
}
