import { callKey } from "#core/messages";
import type { OpenCall } from "#core/tools/calls";
import type { ConversationView } from "../conversation/access.js";
import { type ChatEvent, eventCall } from "../events/copilot-event.js";
import { statusOfResult } from "../tools/call-status.js";

/**
 * Gives the function that reports the calls and results that are new since it was last called. It reads them from the
 * conversation, because they get there by many ways: a stream, a client tool, a cancellation, a look at the server.
 */
export function callReporter(conversation: ConversationView, emit: (event: ChatEvent) => void): () => void {
  const keyOf = ({ stepId, toolCallId }: OpenCall): string => callKey(stepId, toolCallId);
  const open = new Map(conversation.openCalls().map((call) => [keyOf(call), call]));

  return () => {
    const { results } = conversation.branch;
    for (const [key, call] of open) {
      const result = results.get(key);
      if (!result) continue;
      open.delete(key);
      emit({ type: "call", call: eventCall(call), status: statusOfResult(result), result });
    }
    for (const call of conversation.openCalls()) {
      if (open.has(keyOf(call)) || results.has(keyOf(call))) continue;
      open.set(keyOf(call), call);
      emit({ type: "call", call: eventCall(call), status: "requested", arguments: call.part.arguments });
    }
  };
}
