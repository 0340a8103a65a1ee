import { CopilotError } from "#core/errors";
import { fromBase64 } from "#core/files/base64";
import { filesOf, mapFiles, sizeOf } from "#core/files/file-parts";
import { checkImage, readImageHeader } from "#core/files/image";
import type { FilePart, ImagePart, ToolMessage } from "#core/messages";
import type { FileLimits, Settings } from "../connection/settings.js";
import { encodeCanvas } from "./encode-canvas.js";

/** Below this an image tells the model nothing. */
const MIN_PIXELS = 256;

/** Kept free for each file still to come, so that the first cannot take all the room. */
const RESERVE_BYTES = 200_000;

/** The bytes that the next file may have, given those already held and the number still to come. */
export function roomFor(limits: FileLimits, held: readonly FilePart[], toCome: number): number {
  const left = limits.totalBytes - held.reduce((sum, file) => sum + sizeOf(file), 0);
  return Math.floor(Math.min(limits.imageBytes, Math.max(left - toCome * RESERVE_BYTES, left / (toCome + 1))));
}

export function fits(image: ImagePart, maxPixels: number, maxBytes: number): boolean {
  if (sizeOf(image) > maxBytes) return false;
  const header = readImageHeader(atob(image.data ?? ""));
  return !header || Math.max(header.width, header.height) <= maxPixels;
}

/** Draws an image upright and small enough. Drawing also leaves its metadata, such as a photo's location, behind. */
export async function shrink(source: Blob, maxPixels: number, maxBytes: number): Promise<ImagePart> {
  const bitmap = await createImageBitmap(source);
  const longest = Math.max(bitmap.width, bitmap.height);
  try {
    let pixels = Math.min(longest, maxPixels);
    do {
      const scaled = (length: number): number => Math.max(1, Math.round((length * pixels) / longest));
      const canvas = document.createElement("canvas");
      canvas.width = scaled(bitmap.width);
      canvas.height = scaled(bitmap.height);
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      context.imageSmoothingQuality = "high";
      context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
      // PNG keeps text sharp and transparency intact, where it fits.
      let blob = source.type === "image/png" ? encodeCanvas(canvas, "image/png") : undefined;
      if (!blob || blob.size > maxBytes) {
        context.globalCompositeOperation = "destination-over";
        context.fillStyle = "#fff";
        context.fillRect(0, 0, canvas.width, canvas.height);
        blob = encodeCanvas(canvas, "image/jpeg", 0.85);
      }
      if (blob.size <= maxBytes) return { type: "image", ...checkImage(await blob.arrayBuffer()) };
      pixels *= Math.min(0.85, Math.sqrt(Math.max(maxBytes, 0) / blob.size));
    } while (pixels >= MIN_PIXELS);
  } finally {
    bitmap.close();
  }
  throw new CopilotError(
    "image_too_large",
    "There is no room for this image beside the other files. Send it on its own.",
  );
}

/**
 * Scales a result's images to what is left of its step's limit, and redraws those of a type that the model does not
 * take. The others keep their bytes.
 */
export async function fitResult(
  result: ToolMessage,
  limits: FileLimits,
  earlier: readonly ToolMessage[],
  laterCalls: number,
  options?: Settings,
): Promise<ToolMessage> {
  const held = earlier.flatMap(filesOf);
  const images = filesOf(result) as ImagePart[];
  // Every model takes PNG and JPEG.
  const isRare = ({ mediaType }: ImagePart): boolean => mediaType === "image/webp" || mediaType === "image/gif";
  const { capabilities } =
    options && images.some(isRare) ? await (await import("./runtime-info.js")).readIntake(options) : {};
  const fitted: FilePart[] = [];
  for (const image of images) {
    const room = roomFor(limits, [...held, ...fitted], images.length - fitted.length - 1 + laterCalls);
    const blob = (): Blob => new Blob([fromBase64(image.data ?? "")], { type: image.mediaType });
    fitted.push(
      fits(image, limits.imagePixels, room) && capabilities?.imageTypes.includes(image.mediaType) !== false
        ? image
        : ({ ...image, ...(await shrink(blob(), limits.imagePixels, room)) } as ImagePart),
    );
  }
  return mapFiles(result, (image) => fitted.shift() ?? image);
}
