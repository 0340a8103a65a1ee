// When the browser owns history, each request carries the branch. These keep it small enough to send.
import { filesOf, loadFiles, mapFiles, noteFor } from "#core/files";
import type { Message, ToolMessage } from "#core/messages";
import { applyOmissions } from "#core/omissions";
import { limitsOf } from "../copilot/options.js";
import { withinFileBudget } from "../files/budget.js";
import { fitResult } from "../files/fit-image.js";
import type { RunOrder } from "./backend.js";

export async function messagesToSend({ conversation, options, warn }: RunOrder): Promise<Message[]> {
  // Files are slow to write, and a reload must not lose one that the model has been given.
  if (conversation.branch.messages.slice(-1).flatMap(filesOf).length) await conversation.flush();
  const messages = applyOmissions(conversation.branch.messages, conversation.view.omit)
    .filter((message) => message.role !== "assistant" || message.content.length || message.context)
    // The display copy stays here: a mapper may exist to keep part of the raw result from leaving the browser.
    .map((message) => (message.role === "tool" ? { ...message, result: undefined } : message));
  return loadFiles(await withinFileBudget(messages, options, warn), conversation.loadFile, warn);
}

/** A server tool's image comes back with every later request, so it must fit too. */
export function fitServerResult({ conversation, options, warn }: RunOrder, result: ToolMessage): Promise<ToolMessage> {
  const laterCalls = conversation.openCalls().filter(({ stepId }) => stepId === result.parentId).length - 1;
  return fitResult(
    result,
    limitsOf(options),
    conversation.tree.results(result.parentId),
    Math.max(laterCalls, 0),
  ).catch(() => {
    warn({ code: "image_too_large", message: "A tool's image was too large to keep in the chat." });
    return mapFiles(result, (file) => noteFor(file, "it was too large to keep"));
  });
}
