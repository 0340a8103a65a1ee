// When the person is asked although they have allowed the chat: while something that they hid may show in a form
// that no mask knows, their permission covers only the words that they have seen on a card.

import type { Message } from "#core/messages";
import type { ChatNotes, ChatSharing } from "../../tools/client-tool.js";
import type { Masks } from "./masks.js";
import { BLACKED_OUT, BLACKED_OUT_FILE, type Doubt, REMOVED } from "./question.js";

/** The ids of the calls and attachments in which the person hid something on this device. */
const HIDDEN_HERE = "hiddenHere";

type Chat = Omit<ChatSharing, "isAllowed">;

/** By chat. They are page text, so they are never stored. */
const checkedWords = new Map<string, Set<string>>();

function wordsIn(texts: string[]): string[] {
  return texts.flatMap((text) => text.match(/[^\s:·()]+/g) ?? []).filter((word) => word !== "[masked]");
}

export function doubtIn({ isInDoubt }: Masks, chat: Omit<Chat, "threadId">): Doubt | undefined {
  if (isInDoubt) return "changed";
  if (wasHiddenElsewhere(chat)) return "elsewhere";
  // A long chat opens in pages, and those that are not here may tell of another device's hiding.
  return chat.messages[0]?.parentId ? "earlier" : undefined;
}

/** Why the person must look at these texts before they are sent, if they must. */
export function doubtAbout(texts: string[], masks: Masks, chat: Chat): Doubt | undefined {
  const doubt = doubtIn(masks, chat);
  const checked = checkedWords.get(chat.threadId);
  return doubt && wordsIn(texts).some((word) => !checked?.has(word)) ? doubt : undefined;
}

/** The person has seen these texts on a card, and left them in. */
export function noteChecked({ threadId }: Chat, texts: string[]): void {
  const checked = checkedWords.get(threadId) ?? new Set();
  for (const word of wordsIn(texts)) checked.add(word);
  checkedWords.set(threadId, checked);
}

export function noteHiddenHere(notes: ChatNotes, id: string): void {
  notes.set(HIDDEN_HERE, [...new Set([...hiddenHere(notes), id])]);
}

function hiddenHere(notes: ChatNotes): string[] {
  return (notes.get(HIDDEN_HERE) ?? []) as string[];
}

/** A chat from the server or from an export tells that something was hidden, and nothing of what or where. */
function wasHiddenElsewhere({ notes, messages }: Omit<Chat, "threadId">): boolean {
  const known = hiddenHere(notes);
  return messages.flatMap(hidingsIn).some((id) => !known.includes(id));
}

function hidingsIn(message: Message): string[] {
  if (message.role === "user") {
    return message.content.flatMap((part) =>
      part.type === "image" && part.name?.startsWith(BLACKED_OUT_FILE) ? (part.id ?? "") : [],
    );
  }
  if (message.role !== "tool") return [];
  const output = message.modelOutput;
  const parts = output.type === "content" ? output.content : [output];
  const isMarked = parts.some(
    (part) => part.type === "text" && (part.text.includes(REMOVED) || part.text.includes(BLACKED_OUT)),
  );
  return isMarked ? [message.toolCallId] : [];
}
