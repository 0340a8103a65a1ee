import type { Copilot } from "../../copilot/api.js";
import type { AnyClientTool, Withholding } from "../../tools/client-tool.js";
import { HIDDEN_PLACES, watchSecrets } from "./watch-secrets.js";

export interface SharingOptions {
  /** Whether the person is shown what would be sent, and asked first. True by default. */
  consent?: boolean;
  /** A CSS selector for more elements to mask. It holds for every page tool while this one is mounted. */
  mask?: string;
}

/** What "allow for this chat" covers. The picture and the outline show the same thing, so they share one. */
export type Topic = "page" | "diagnostics";

export const withholding: Withholding = {
  note: HIDDEN_PLACES,
  load: async (notes) => (await import("./withholder.js")).withholder(notes),
};

/** Offers the tools, and keeps the masks in force, until the returned function is called. */
export function offerTools(
  copilot: Pick<Copilot, "registerTool">,
  tools: Record<string, AnyClientTool>,
  mask: string | undefined,
  ...undo: (() => void)[]
): () => void {
  undo.push(
    watchSecrets(mask),
    ...Object.entries(tools).map(([name, tool]) =>
      copilot.registerTool(name, { ...tool, withholding, chatOnly: true }),
    ),
  );
  return () => {
    for (const step of undo.splice(0)) step();
  };
}
