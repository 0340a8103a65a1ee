// When the browser owns history, each request carries the branch. These keep it small enough to send.
import { filesOf } from "#core/files/file-parts";
import type { Message, ToolMessage } from "#core/messages";
import { inRequest } from "#core/projection/in-request";
import { leftOutOf } from "#core/projection/left-out";
import { codeFailure } from "../../connection/code-failure.js";
import { askInfo } from "../../connection/request.js";
import type { Settings } from "../../connection/settings.js";
import type { RunOrder } from "../backend.js";

export async function messagesToSend(order: RunOrder): Promise<Message[]> {
  const { conversation, sink } = order;
  // Files are slow to write, and a reload must not lose one that the model has been given.
  if (conversation.branch.messages.slice(-1).flatMap(filesOf).length) await sink.flush();
  const { messages: branch } = conversation.branch;
  const leftOut = leftOutOf(branch);
  const messages = inRequest(branch, conversation.view.omit).flatMap((message): Message | [] => {
    // The display copy stays here: a mapper may exist to keep part of the raw result from leaving the browser.
    if (message.role === "tool") return { ...message, result: undefined };
    if (message.role === "user" || (leftOut && message.leftOut === leftOut)) return message;
    return message.content.length || message.context || message.files ? { ...message, leftOut: undefined } : [];
  });
  if (!branch.some((message) => filesOf(message).length)) return messages;
  const { withFiles } = await import("./uploaded-files.js").catch(codeFailure);
  return withFiles(messages, branch, order);
}

/** Only our Runtime takes a text file as a file, and a server that has not answered yet may be another. */
export async function takesLastFiles(messages: Message[], options: Settings): Promise<boolean> {
  const files = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1).flatMap(filesOf);
  return !files.some(({ mediaType }) => mediaType === "text/plain") || Boolean((await askInfo(options))?.models);
}

/** A server tool's image comes back with every later request, so it must fit too. Without the code for that, it stays whole. */
export async function fitServerResult(order: RunOrder, result: ToolMessage): Promise<ToolMessage> {
  if (!filesOf(result).length) return result;
  return import("./uploaded-files.js").then(
    (code) => code.withSmallerImages(order, result),
    () => result,
  );
}
