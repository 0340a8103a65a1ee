import type { ChatNotes } from "../tools/client-tool.js";
import type { Conversation } from "./conversation.js";

export function notesOf(conversation: () => Conversation): ChatNotes {
  return {
    get: (name) => conversation().view.notes?.[name],
    set: (name, value) => conversation().setNote(name, value),
  };
}
