import { CopilotError } from "../errors.js";
import type { ImageMediaType } from "../messages.js";
import { isBytes, toBinary } from "./base64.js";

export const MAX_IMAGE_BYTES = 20 * 1024 * 1024;

/** Bytes, base64 or a base64 data URL. */
export type ImageData = Uint8Array | ArrayBuffer | string;

export interface ImageHeader {
  mediaType: ImageMediaType;
  width: number;
  height: number;
}

/** Reads the type and size from a binary string. Undefined unless it is a whole PNG, JPEG, WebP or GIF. */
export function readImageHeader(binary: string): ImageHeader | undefined {
  const byte = (at: number): number => binary.charCodeAt(at);
  const big = (at: number): number => byte(at) * 256 + byte(at + 1);
  const little = (at: number, count = 2): number => (count ? byte(at) + 256 * little(at + 1, count - 1) : 0);
  const header = (mediaType: ImageMediaType, width: number, height: number): ImageHeader | undefined =>
    width > 0 && height > 0 ? { mediaType, width, height } : undefined;

  if (binary.startsWith("\x89PNG\r\n\x1a\n") && binary.lastIndexOf("IEND") > 0) {
    return header("image/png", big(16) * 65536 + big(18), big(20) * 65536 + big(22));
  }
  if (/^GIF8[79]a/.test(binary) && binary.lastIndexOf("\0;") > 12) return header("image/gif", little(6), little(8));
  if (binary.startsWith("RIFF") && binary.startsWith("WEBPVP8", 8) && binary.length >= little(4, 4) + 8) {
    if (binary[15] === "X") return header("image/webp", little(24, 3) + 1, little(27, 3) + 1);
    if (binary[15] === " ") return header("image/webp", little(26) & 0x3fff, little(28) & 0x3fff);
    return header("image/webp", (little(21) & 0x3fff) + 1, ((little(21, 4) >>> 14) & 0x3fff) + 1);
  }
  if (binary.startsWith("\xff\xd8")) {
    for (let at = 2; byte(at) === 0xff; at += byte(at + 1) === 0xff ? 1 : 2 + big(at + 2)) {
      const marker = byte(at + 1);
      const startsFrame = marker >> 4 === 0xc && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;
      if (startsFrame && binary.lastIndexOf("\xff\xd9") > at) return header("image/jpeg", big(at + 7), big(at + 5));
    }
  }
  return undefined;
}

/** Checks an image and gives its canonical base64. The bytes decide the media type, and nothing is downloaded. */
export function checkImage(data: unknown): { data: string; mediaType: ImageMediaType } {
  const binary = binaryOf(data);
  refuseAbove(binary.length);
  const header = readImageHeader(binary);
  if (!header) {
    throw new CopilotError("invalid_image", "The image is empty, cut off, or not a PNG, JPEG, WebP or GIF.");
  }
  return { data: btoa(binary), mediaType: header.mediaType };
}

function binaryOf(data: unknown): string {
  if (isBytes(data)) {
    refuseAbove(data.byteLength);
    return toBinary(data);
  }
  if (typeof data === "string") {
    // Two thirds, not three quarters: base64 may be wrapped in lines.
    refuseAbove((data.length * 2) / 3);
    try {
      return atob(data.replace(/^data:[^,]*;base64,/i, ""));
    } catch {
      // Reported below.
    }
  }
  throw new CopilotError(
    "invalid_image",
    "Image data must be bytes, base64 or a base64 data URL. An address is never downloaded: fetch it and pass the bytes.",
  );
}

function refuseAbove(bytes: number): void {
  if (bytes > MAX_IMAGE_BYTES) throw new CopilotError("image_too_large", "The image is over 20 MiB. Scale it down.");
}
