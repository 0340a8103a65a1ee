import { filesOf, mapFiles, sizeOf } from "#core/files/file-parts";
import type { FilePart, Message, UserPart } from "#core/messages";
import { limitsOf, type Settings } from "../connection/settings.js";
import { readIntake } from "./runtime-info.js";

export function isPdf(part: UserPart): boolean {
  return part.type === "document" && part.mediaType === "application/pdf";
}

export function bytesOf(files: readonly FilePart[]): number {
  return files.reduce((sum, file) => sum + sizeOf(file), 0);
}

/** Fits images and text into `totalBytes`, and then all files into what the Runtime and the model take. */
export async function fitBesidePdfs(
  messages: readonly Message[],
  options: Settings,
  within: (messages: readonly Message[], bytes: number) => Message[],
): Promise<Message[]> {
  const { totalBytes } = limitsOf(options);
  if (bytesOf(messages.flatMap(filesOf)) <= totalBytes) return within(messages, totalBytes);
  const withoutPdfs = messages.map((message) =>
    mapFiles(message, (file) => (isPdf(file) ? { type: "text", text: "" } : file)),
  );
  const withPdfs = within(withoutPdfs, totalBytes).map((message, at) => {
    const whole = messages[at];
    if (message.role !== "user" || whole?.role !== "user") return message;
    return { ...message, content: whole.content.map((part, i) => (isPdf(part) ? part : (message.content[i] ?? part))) };
  });
  // Without an answer, go by what was accepted when it was attached.
  const accepted = withPdfs.reduce((most, message) => Math.max(most, bytesOf(filesOf(message))), totalBytes);
  return within(withPdfs, (await readIntake(options)).requestBytes ?? accepted);
}
