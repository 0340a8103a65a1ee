import { createRegistry } from "#client/internal";
import { CopilotError } from "#core/errors";
import { perEngine } from "./per-engine.js";
import { useCopilotEngine } from "./use-copilot.js";
import { useRegistration } from "./use-registration.js";

/** `text` is what the person typed after the command's name. */
export type Command = { description?: string } & (
  | { run: (text: string) => unknown; prompt?: undefined }
  | { prompt: string | ((text: string) => string); run?: undefined }
);

export const commandsOf = /* @__PURE__ */ perEngine(() => createRegistry<Command>());

/** Offers `/name` in the composer while the component is mounted. It runs your code, or sends a prompt. */
export function useCommand(name: string, command: Command): void {
  if (!/^\/?[^\s/]+$/.test(name)) {
    throw new CopilotError("invalid_usage", `A command's name must be one word, not ${JSON.stringify(name)}.`);
  }
  useRegistration(commandsOf(useCopilotEngine()), name.replace("/", ""), command);
}
