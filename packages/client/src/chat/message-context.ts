import type { ContextChange } from "#core/messages";
import { messageContext } from "#core/thread/context";
import type { Conversation } from "../conversation/conversation.js";
import { notesOf } from "../conversation/notes.js";
import type { Withhold } from "../tools/client-tool.js";
import type { Engine } from "./engine.js";

/** Loads what is withheld in this chat. Undefined if that is nothing. */
export function withholdingFor(
  { tools, withholdings }: Engine,
  conversation: Conversation,
): (() => Promise<Withhold>) | undefined {
  const notes = notesOf(() => conversation);
  for (const [, tool] of tools.entries()) withholdings.add(tool.withholding);
  const needed = [...withholdings].flatMap((one) => (one && notes.get(one.note) ? one : []));
  if (!needed.length) return undefined;
  return async () => {
    const all = await Promise.all(needed.map((one) => one.load(notes)));
    return (text) => all.reduce((rest, withhold) => withhold(rest), text);
  };
}

/** What a new message tells of the app. Where something must be withheld, the run that follows tells it instead. */
export function contextFor(engine: Engine, conversation: Conversation): { context?: ContextChange[] } {
  return withholdingFor(engine, conversation)
    ? {}
    : messageContext(conversation.branch.messages, engine.appContext.read());
}
