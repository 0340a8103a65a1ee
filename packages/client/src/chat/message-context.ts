import type { ContextChange } from "#core/messages";
import { messageContext } from "#core/thread/context";
import type { Conversation } from "../conversation/conversation.js";
import { notesOf } from "../conversation/notes.js";
import type { Withhold } from "../tools/client-tool.js";
import type { Engine } from "./engine.js";

/** Loads what the tools on offer withhold in this chat. Undefined if that is nothing. */
export function withholdingFor({ tools }: Engine, conversation: Conversation): (() => Promise<Withhold>) | undefined {
  const notes = notesOf(() => conversation);
  const needed = new Set(
    tools.entries().flatMap(([, { withholding: one }]) => (one && notes.get(one.note) ? one : [])),
  );
  if (!needed.size) return undefined;
  return async () => {
    const all = await Promise.all([...needed].map((one) => one.load(notes)));
    return (text) => all.reduce((rest, withhold) => withhold(rest), text);
  };
}

/** What a new message tells of the app. Where something must be withheld, the run that follows tells it instead. */
export function contextFor(engine: Engine, conversation: Conversation): { context?: ContextChange[] } {
  return withholdingFor(engine, conversation)
    ? {}
    : messageContext(conversation.branch.messages, engine.appContext.read());
}
