import { CopilotError } from "#core/errors";
import { mapFiles } from "#core/files/file-parts";
import { checkImage } from "#core/files/image";
import { newId, timeAfter } from "#core/ids";
import type { FilePart, Message, UserPart } from "#core/messages";
import { messageShape } from "#core/thread/message-shape";
import { normalizeMessages } from "#core/thread/normalize";
import type { ToolOutputPart } from "#core/tools/tool";
import type { GenerateOptions } from "./generation.js";

/** The conversation that a caller of `generateText` means, checked. */
export function readInput({ messages = [], prompt }: Pick<GenerateOptions, "messages" | "prompt">): Message[] {
  if (!Array.isArray(messages)) throw invalid("`messages` must be an array.");
  for (const [index, message] of messages.entries()) {
    if (!["user", "assistant", "tool"].includes(message?.role)) {
      throw invalid(`messages[${index}] must have the role user, assistant or tool. Put instructions in \`system\`.`);
    }
  }
  const history = normalizeMessages(messages).map(checkMessage);
  if (prompt !== undefined) {
    const parentId = history.findLast(({ role }) => role !== "tool")?.id ?? null;
    const createdAt = timeAfter(history.at(-1)?.createdAt);
    history.push({ id: newId(), parentId, createdAt, role: "user", content: promptParts(prompt) });
  }
  if (!history.length) throw invalid("Pass a `prompt` or `messages`.");
  return history;
}

function checkMessage(message: Message, index: number): Message {
  const field = messageShape(message)?.join(".");
  if (field === undefined) return mapFiles(message, checkFile);
  throw invalid(
    `messages[${index}].${field} is missing or has the wrong type. Pass { role, content: "text" }, or messages from an earlier result or a saved chat.`,
  );
}

function checkFile(file: FilePart): FilePart {
  return file.type === "image" && file.ref === undefined ? { ...file, ...checkImage(file.data) } : file;
}

function promptParts(prompt: string | readonly ToolOutputPart[]): UserPart[] {
  const parts: readonly ToolOutputPart[] = Array.isArray(prompt) ? prompt : [{ type: "text", text: prompt }];
  const content = parts.map((part): UserPart => {
    if (part?.type === "image") return { type: "image", ...checkImage(part.data) };
    if (part?.type === "text" && typeof part.text === "string") return { type: "text", text: part.text };
    throw invalid('`prompt` must be a string, or a list of { type: "text", text } and { type: "image", data }.');
  });
  if (content.every((part) => part.type === "text" && !part.text.trim())) throw invalid("`prompt` is empty.");
  return content;
}

function invalid(message: string): CopilotError {
  return new CopilotError("invalid_usage", message);
}
