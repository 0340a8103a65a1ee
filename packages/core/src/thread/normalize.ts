import { newId } from "../ids.js";
import type { Message, MessageInput } from "../messages.js";

/**
 * Makes whole messages of `{ role, content: "text" }`. A message whose parent is not in the list follows the user or
 * assistant message before it.
 */
export function normalizeMessages(inputs: readonly MessageInput[], idAt: (index: number) => string = newId): Message[] {
  const known = new Set(inputs.map((input) => ("id" in input ? input.id : undefined)));
  let parentId: string | null = null;
  let createdAt = 0;
  return inputs.map((input, index) => {
    let message = input as Message;
    if (input.role !== "tool" && typeof input.content === "string") {
      const content = [{ type: "text" as const, text: input.content }];
      message = { id: idAt(index), parentId, createdAt: createdAt + 1, role: input.role, content };
      if (message.role === "assistant") message.finishReason = "stop";
    } else if (message.role !== "tool" && message.parentId !== null && !known.has(message.parentId)) {
      message = { ...message, parentId };
    }
    if (message.role !== "tool") parentId = message.id;
    createdAt = message.createdAt;
    return message;
  });
}
