import type { CopilotError } from "#core/errors";
import { toBase64 } from "#core/files/base64";
import { sizeOf } from "#core/files/file-parts";
import { newId } from "#core/ids";
import type { FilePart } from "#core/messages";
import { limitsOf } from "../connection/settings.js";
import type { Conversation } from "../conversation/conversation.js";
import { attachmentError, tooLarge, Unusable } from "./attachment-error.js";
import type { DraftFile } from "./doubt.js";
import type { OriginalsHost } from "./originals/original.js";
import { keepOriginal } from "./originals/originals.js";
import { bytesOf, isPdf } from "./pdf-budget.js";
import { readFile } from "./readers.js";
import { readIntake } from "./runtime-info.js";

/** Gives each file as a part, or why it cannot be one. `held` is what the message holds by then. */
export async function* readAttachments(
  files: File[],
  host: OriginalsHost,
  conversation: Conversation,
  held: () => readonly FilePart[],
): AsyncGenerator<DraftFile | CopilotError> {
  const { options } = host;
  const given = limitsOf(options);
  const intake = await readIntake(options);
  const messageBytes = Math.min(options.limits?.totalBytes ?? Infinity, intake.requestBytes ?? given.totalBytes);
  for (const [index, file] of files.entries()) {
    try {
      if (held().length >= given.totalFiles) throw new Unusable("tooMany", given.totalFiles);
      const totalBytes = Math.min(given.totalBytes, messageBytes - bytesOf(held().filter(isPdf)));
      const limits = { ...given, totalBytes };
      const place = { ...intake, limits, messageBytes, held: held(), toCome: files.length - index - 1 };
      const part = await readFile(file, place, options.fileReaders);
      const isUnchanged = await hasSameBytes(file, part);
      // Another batch may have added files meanwhile.
      const all = [...held(), part];
      if (bytesOf(all) > messageBytes) throw tooLarge(messageBytes);
      if (bytesOf(all.filter((other) => !isPdf(other))) > given.totalBytes) throw tooLarge(given.totalBytes);
      const attachment = { ...part, id: `file_${newId().slice(0, 10)}`, name: file.name };
      keepOriginal(host, conversation, attachment, file, isUnchanged);
      yield attachment;
    } catch (thrown) {
      const refusal = thrown instanceof Unusable ? thrown : new Unusable("unreadable");
      // Offline, nobody could say that the Runtime takes more.
      const unasked = refusal.reason === "tooLarge" && !intake.capabilities && globalThis.navigator?.onLine === false;
      yield attachmentError(file.name, unasked ? new Unusable("offline") : refusal, thrown);
    }
  }
}

async function hasSameBytes(file: File, part: FilePart): Promise<boolean> {
  if (file.size !== sizeOf(part)) return false;
  // A PDF is rewritten only to decrypt it, and encoding a large one again would hold up the page.
  const length = isPdf(part) ? Math.min(file.size, 300_000) : file.size;
  return part.data?.startsWith(toBase64(await file.slice(0, length).arrayBuffer())) ?? false;
}
