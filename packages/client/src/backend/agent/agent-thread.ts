import { isFileNote, partsOf } from "#core/files/file-parts";
import type { Message } from "#core/messages";
import { isNode } from "#core/thread/tree";
import type { ConversationView } from "../../conversation/access.js";

/**
 * The agent's thread for a request that holds `sent`. Agents with a memory only add to a thread, so a request that is
 * not the last one with more at its end begins a new thread, whose id says what is left out:
 *
 * - The newest message of another branch. The model would go on reading what Edit or Regenerate replaced. A return to
 *   an old branch counts too, because Mastra moves a message to the last thread that was given it.
 * - The number of files that no longer fit. LangGraph takes such a change for an edit, and answers that message again.
 */
export function agentThreadId({ id, tree, branch }: ConversationView, sent: readonly Message[]): string {
  const shown = new Set(branch.messages.map((message) => message.id));
  const elsewhere = tree.all().findLast((message) => isNode(message) && !shown.has(message.id));
  const filesLeftOut = sent.flatMap(partsOf).filter(isFileNote).length;
  return [id, elsewhere?.id, filesLeftOut].filter(Boolean).join("-");
}
