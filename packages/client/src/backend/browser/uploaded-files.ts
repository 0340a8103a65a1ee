// Fits the files of an uploaded history into a request. A chat without files never loads this.
import { filesOf, mapFiles, noteFor, sizeOf } from "#core/files/file-parts";
import { type FileLoader, loadFiles } from "#core/files/load-files";
import type { Message, ToolMessage } from "#core/messages";
import { standsForSummary } from "#core/projection/left-out";
import { askInfo } from "../../connection/request.js";
import { limitsOf, type Settings } from "../../connection/settings.js";
import { withinFileBudget } from "../../files/budget.js";
import { fitResult } from "../../files/fit-image.js";
import type { RunOrder } from "../backend.js";

/** The messages of a request, with the bytes of those files that fit. */
export async function withFiles(
  messages: Message[],
  branch: readonly Message[],
  { conversation: { loadFile }, options, warn }: RunOrder,
): Promise<Message[]> {
  const fitting = await withinFileBudget(await withLastPictures(messages, loadFile, options), options, warn);
  return loadFiles(await withCoveredAttachments(fitting, branch, options), loadFile, warn);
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

export function withSmallerImages(
  { conversation, options, warn }: RunOrder,
  result: ToolMessage,
): Promise<ToolMessage> {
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
