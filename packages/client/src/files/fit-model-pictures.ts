import { fromBase64 } from "#core/files/base64";
import { filesOf, sizeOf } from "#core/files/file-parts";
import { type FileLoader, mapFilesAsync } from "#core/files/load-files";
import type { FilePart, Message } from "#core/messages";
import type { FileLimits } from "../connection/settings.js";
import { shrink } from "./fit-image.js";

/** Every later request carries the copy too, and drawing it is slow. */
const copies = new WeakMap<FilePart, FilePart>();

/** The step with a smaller copy of each picture that is too large to send. The chat keeps the originals. */
export function withSmallerPictures(step: Message, limits: FileLimits, load: FileLoader): Promise<Message> {
  const room = Math.min(limits.imageBytes, limits.totalBytes / filesOf(step).length);

  async function copyOf(file: FilePart): Promise<FilePart> {
    const data = file.data ?? (await load(file.ref ?? "")) ?? "";
    const source = new Blob([fromBase64(data)], { type: file.mediaType });
    const copy = { ...(await shrink(source, limits.imagePixels, room)), id: file.id };
    copies.set(file, copy);
    return copy;
  }

  return mapFilesAsync(step, async (file) => {
    if (file.type !== "image" || sizeOf(file) <= room) return file;
    // One that cannot be drawn is left out by the budget, which tells the person and the model.
    return copies.get(file) ?? copyOf(file).catch(() => file);
  });
}
