import { CopilotError } from "#core/errors";
import type { Copilot } from "../../copilot/api.js";
import type { AnyClientTool, ClientToolContext } from "../../tools/client-tool.js";
import { watchSecrets } from "./watch-secrets.js";

export interface SharingOptions {
  /** Whether the person is shown what would be sent, and asked first. True by default. */
  consent?: boolean;
  /** A CSS selector for more elements to mask. It holds for every page tool while this one is mounted. */
  mask?: string;
}

/** What "allow for this chat" covers. The picture and the outline show the same thing, so they share one. */
export type Topic = "page" | "diagnostics";

/** Resolves with what the person agreed to share. Their refusal is the tool's result. */
export async function withConsent<Content extends Blob | string>(
  topic: Topic,
  content: Content,
  { consent }: SharingOptions,
  { askConsent }: ClientToolContext,
): Promise<Content> {
  if (consent === false) return content;
  const answer = await askConsent({ topic, content });
  if (answer.share) return (answer.content as Content | undefined) ?? content;
  throw new CopilotError(
    "denied",
    "The person chose not to share this. Go on without it, and do not ask again unless they offer.",
  );
}

/** Offers the tools, and keeps the masks in force, until the returned function is called. */
export function offerTools(
  copilot: Pick<Copilot, "registerTool">,
  tools: Record<string, AnyClientTool>,
  mask: string | undefined,
  ...undo: (() => void)[]
): () => void {
  undo.push(watchSecrets(mask), ...Object.entries(tools).map(([name, tool]) => copilot.registerTool(name, tool)));
  return () => {
    for (const step of undo.splice(0)) step();
  };
}
