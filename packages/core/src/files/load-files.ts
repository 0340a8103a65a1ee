import { CopilotError, type Warning } from "../errors.js";
import type { FilePart, Message, TextPart } from "../messages.js";
import type { Attachment } from "../tools/tool.js";
import { fromBase64 } from "./base64.js";
import { filesOf, mapFiles, noteFor } from "./file-parts.js";

/** Gives the base64 behind a stored file's `ref`, or undefined if it is gone. */
export type FileLoader = (ref: string) => Promise<string | undefined>;

export async function mapFilesAsync<M extends Message>(
  message: M,
  replace: (file: FilePart) => Promise<FilePart | TextPart>,
): Promise<M> {
  const replaced = await Promise.all(filesOf(message).map(replace));
  return mapFiles(message, (file) => replaced.shift() ?? file);
}

/** Puts the bytes back into stored files. One that is gone becomes a note. */
export function loadFiles(
  messages: readonly Message[],
  load: FileLoader,
  warn?: (warning: Warning) => void,
): Promise<Message[]> {
  async function inline(file: FilePart): Promise<FilePart | TextPart> {
    if (file.ref === undefined) return file;
    const { ref, size: _, ...rest } = file;
    const data = await load(ref);
    if (data !== undefined) return { ...rest, data };
    warn?.({ code: "file_missing", message: "A saved file is no longer available, so the model was not given it." });
    return noteFor(file, "it is no longer available");
  }
  return Promise.all(messages.map((message) => (filesOf(message).length ? mapFilesAsync(message, inline) : message)));
}

export async function findAttachment(messages: readonly Message[], id: string, load?: FileLoader): Promise<Attachment> {
  const file = messages.flatMap(filesOf).find((candidate) => candidate.id === id);
  const data = file?.ref === undefined ? file?.data : await load?.(file.ref);
  if (!file || data === undefined) {
    throw new CopilotError("invalid_attachment", `No attachment with the id ${JSON.stringify(id)} is available.`);
  }
  return { name: file.name ?? id, mediaType: file.mediaType, bytes: fromBase64(data) };
}
