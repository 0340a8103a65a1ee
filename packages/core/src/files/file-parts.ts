import type { FilePart, Message, TextPart, UserPart } from "../messages.js";
import { decodedSize } from "./base64.js";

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
