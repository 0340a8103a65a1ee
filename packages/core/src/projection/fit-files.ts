import { CopilotError, type Warning } from "../errors.js";
import { applyBudget, noteTooLarge } from "../files/budget.js";
import { mapFiles, noteFor, sizeOf } from "../files/file-parts.js";
import { readImageHeader } from "../files/image.js";
import { type FileLoader, loadFiles } from "../files/load-files.js";
import type { FilePart, Message, TextPart } from "../messages.js";
import type { Capabilities, Target } from "./capabilities.js";

export interface FitOptions {
  /** Leave out what the model cannot take, instead of refusing. */
  omitUnsupported?: boolean;
  /** Needed when the history points at stored files. Only those that are sent are loaded. */
  loadFile?: FileLoader;
  warn: (warning: Warning) => void;
}

/** Replaces with a note each file that this model cannot be given, and loads the rest. */
export async function fitFiles(messages: readonly Message[], target: Target, options: FitOptions): Promise<Message[]> {
  const { capabilities, limits } = target;
  const { omitUnsupported, loadFile = async () => undefined, warn } = options;

  function bySize(message: Message, file: FilePart): FilePart | TextPart {
    if (message.role === "tool" && message.error) return noteFor(file, "an error result cannot hold images");
    const over = file.type === "image" && sizeOf(file) > limits.imageBytes;
    return over ? noteTooLarge(file, `${limits.imageBytes} bytes an image`, warn) : file;
  }

  function bySupport(message: Message, file: FilePart): FilePart | TextPart {
    if (canTake(capabilities, message, file)) return file;
    if (omitUnsupported) return noteFor(file, "this model cannot take it");
    if (message.role !== "tool") {
      const advice = "Go on without it, or use a model that can.";
      throw new CopilotError("unsupported_attachment", `This model cannot take ${file.mediaType} files. ${advice}`);
    }
    throw new CopilotError(
      "unsupported_tool_image",
      `This model cannot take the ${file.mediaType} that the tool "${message.toolName}" returned. Use OpenAI Responses or Anthropic, have the tool also return addAsUserMessage, or go on without the image.`,
    );
  }

  function byPixels(file: FilePart): FilePart | TextPart {
    const header = file.type === "image" ? readImageHeader(atob(file.data ?? "")) : undefined;
    const over = header && Math.max(header.width, header.height) > limits.imagePixels;
    return over ? noteTooLarge(file, `${limits.imagePixels} px`, warn) : file;
  }

  const sized = messages.map((message) => mapFiles(message, (file) => bySize(message, file)));
  const supported = sized.map((message) => mapFiles(message, (file) => bySupport(message, file)));
  const loaded = await loadFiles(applyBudget(supported, limits, warn), loadFile, warn);
  return loaded.map((message) => mapFiles(message, byPixels));
}

function canTake(capabilities: Capabilities, message: Message, file: FilePart): boolean {
  if (file.type === "document") return file.mediaType === "text/plain" || capabilities.pdf;
  if (!capabilities.imageTypes.includes(file.mediaType)) return false;
  if (message.role !== "tool" || message.imageDelivery === "user-turn") return capabilities.userImages;
  return capabilities.toolImages || (message.imageDelivery === "either" && capabilities.userImages);
}
