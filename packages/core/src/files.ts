import { decodedSize, fromBase64 } from "./base64.js";
import { CopilotError, type Warning } from "./errors.js";
import type { FilePart, Message, TextPart, UserPart } from "./messages.js";
import type { Attachment } from "./tool.js";

/** Gives the base64 behind a stored file's `ref`, or undefined if it is gone. */
export type FileLoader = (ref: string) => Promise<string | undefined>;

export function partsOf(message: Message): UserPart[] {
  if (message.role === "user") return message.content;
  if (message.role === "assistant") return message.files ?? [];
  return message.modelOutput.type === "content" ? message.modelOutput.content : [];
}

export function filesOf(message: Message): FilePart[] {
  return partsOf(message).filter((part) => part.type !== "text");
}

/** Replaces each file of a message in place. If none changes, the message itself is returned. */
export function mapFiles<M extends Message>(message: M, replace: (file: FilePart) => FilePart | TextPart): M {
  const parts = partsOf(message);
  const content = parts.map((part) => (part.type === "text" ? part : replace(part)));
  if (content.every((part, at) => part === parts[at])) return message;
  if (message.role === "assistant") return { ...message, files: content };
  return { ...message, ...(message.role === "user" ? { content } : { modelOutput: { type: "content", content } }) };
}

export async function mapFilesAsync<M extends Message>(
  message: M,
  replace: (file: FilePart) => Promise<FilePart | TextPart>,
): Promise<M> {
  const replaced = await Promise.all(filesOf(message).map(replace));
  return mapFiles(message, (file) => replaced.shift() ?? file);
}

export function sizeOf(file: FilePart): number {
  return file.data === undefined ? file.size : decodedSize(file.data);
}

/** The same file, pointing at stored bytes. */
export function withRef(file: FilePart, ref: string): FilePart {
  const { data: _, ...rest } = file;
  return { ...rest, ref, size: sizeOf(file) };
}

/** What stands in for a file that the model is not given. */
export function noteFor(file: FilePart, reason: string): TextPart {
  const name = file.name ? ` ${JSON.stringify(file.name)}` : "";
  const id = file.id ? ` (attachment id ${file.id})` : "";
  return { type: "text", text: `[The ${file.type}${name}${id} was left out: ${reason}.]` };
}

export function isFileNote(part: UserPart): boolean {
  return (
    part.type === "text" && part.text.length < 1000 && /^\[The (image|document)\b.* was left out: .*\]$/.test(part.text)
  );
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
