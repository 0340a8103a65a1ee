import type { AssistantMessage, Message, UserMessage } from "#core/messages";

/** How many messages are mounted at first, and how many more each time the person nears the top. */
export const PAGE_SIZE = 30;

/** A long thread is painted with only this many, about a view of replies. The rest of its first page follows. */
export const FIRST_ROWS = 6;

export interface Row {
  message: UserMessage | AssistantMessage;
  /** The first step of the reply that it belongs to. */
  replyId: string | undefined;
}

/** Where the page of rows before `end` begins. Results are shown inside their calls, so they do not count. */
export function pageStart(messages: readonly Message[], end: number, size = PAGE_SIZE): number {
  let start = end;
  for (let count = 0; start > 0 && count < size; ) {
    if (messages[--start]?.role !== "tool") count++;
  }
  return start;
}

/** Where the reply that holds this index begins: right after the person's message. */
export function replyStart(messages: readonly Message[], index: number): number {
  let start = index;
  while (start > 0 && messages[start - 1]?.role !== "user") start--;
  return start;
}

export function rowsFrom(messages: readonly Message[], start: number): Row[] {
  let replyId = messages[replyStart(messages, start)]?.id;
  const rows: Row[] = [];
  for (let index = start; index < messages.length; index++) {
    const message = messages[index] as Message;
    if (message.role === "user") replyId = messages[index + 1]?.id;
    if (message.role !== "tool") rows.push({ message, replyId: message.role === "user" ? undefined : replyId });
  }
  return rows;
}
