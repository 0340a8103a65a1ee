// When the browser owns history, each request carries the branch. These keep it small enough to send.
import { filesOf, mapFiles, noteFor, sizeOf } from "#core/files/file-parts";
import { type FileLoader, loadFiles } from "#core/files/load-files";
import type { Message, ToolMessage } from "#core/messages";
import { inRequest } from "#core/projection/in-request";
import { leftOutOf, standsForSummary } from "#core/projection/left-out";
import { askInfo } from "../../connection/request.js";
import { limitsOf, type Settings } from "../../connection/settings.js";
import { withinFileBudget } from "../../files/budget.js";
import { fitResult } from "../../files/fit-image.js";
import type { RunOrder } from "../backend.js";

export async function messagesToSend({ conversation, sink, options, warn }: RunOrder): Promise<Message[]> {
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
  const fitting = await withinFileBudget(
    await withLastPictures(messages, conversation.loadFile, options),
    options,
    warn,
  );
  return loadFiles(await withCoveredAttachments(fitting, branch, options), conversation.loadFile, warn);
}

/** The model can only go on working on its last picture if that fits in the request. */
async function withLastPictures(messages: Message[], load: FileLoader, options: Settings): Promise<Message[]> {
  const step = messages.findLast((message) => message.role === "assistant" && message.files);
  if (!step) return messages;
  const fitted = await import("../../files/fit-model-pictures.js").then(
    ({ withSmallerPictures }) => withSmallerPictures(step, limitsOf(options), load),
    () => step,
  );
  return messages.map((message) => (message === step ? fitted : message));
}

/** A summary names its attachments, and a server tool can get one only from the request. The newest go, if they fit. */
async function withCoveredAttachments(
  messages: Message[],
  branch: readonly Message[],
  options: Settings,
): Promise<Message[]> {
  const [first, ...rest] = messages;
  if (!standsForSummary(first) || !first.summary.files) return messages;
  const named = new Set<unknown>(first.summary.files.map(({ id }) => id));
  const attached = branch.flatMap((message) => (message.role === "user" ? filesOf(message) : []));
  let room = limitsOf(options).totalBytes - rest.flatMap(filesOf).reduce((sum, file) => sum + sizeOf(file), 0);
  const files = attached.reverse().filter((file) => {
    const fits = named.has(file.id) && sizeOf(file) <= room;
    if (fits) room -= sizeOf(file);
    return fits;
  });
  if (!files.length || (await askInfo(options))?.hasTools === false) return messages;
  return [{ ...first, content: [...first.content, ...files] }, ...rest];
}

/** Only our Runtime takes a text file as a file, and a server that has not answered yet may be another. */
export async function takesLastFiles(messages: Message[], options: Settings): Promise<boolean> {
  const files = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1).flatMap(filesOf);
  return !files.some(({ mediaType }) => mediaType === "text/plain") || Boolean((await askInfo(options))?.models);
}

/** A server tool's image comes back with every later request, so it must fit too. */
export function fitServerResult({ conversation, options, warn }: RunOrder, result: ToolMessage): Promise<ToolMessage> {
  const laterCalls = conversation.openCalls().filter(({ stepId }) => stepId === result.parentId).length - 1;
  return fitResult(
    result,
    limitsOf(options),
    conversation.tree.results(result.parentId),
    Math.max(laterCalls, 0),
    options,
  ).catch(() => {
    warn({ code: "image_too_large", message: "A tool's image was too large to keep in the chat." });
    return mapFiles(result, (file) => noteFor(file, "it was too large to keep"));
  });
}
