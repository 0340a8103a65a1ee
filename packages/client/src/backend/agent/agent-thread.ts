import type { Ticket } from "#core/calls";
import { isNode } from "#core/tree";
import type { Conversation } from "../../chat/conversation.js";

/**
 * Agents with a memory only ever add to a thread, so their model would go on reading what Edit or Regenerate replaced.
 * Each change of branch therefore begins a new thread, named after the newest message that it leaves out. A return to
 * an old branch does too, because Mastra moves a message to the last thread that was given it.
 *
 * `answered` is an interrupt that the request answers. Only the thread that asked knows of it.
 */
export function agentThreadId({ id, tree, branch }: Conversation, answered?: Ticket): string {
  const shown = new Set(branch.messages.map((message) => message.id));
  const nodes = tree.all().filter(isNode);
  const end = answered && nodes.findIndex((node) => node.id === answered.stepId);
  const leftOut = nodes.slice(0, end).findLast((node) => !shown.has(node.id));
  return leftOut ? `${id}-${leftOut.id}` : id;
}
