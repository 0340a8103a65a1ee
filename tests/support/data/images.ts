import jpegJs from "jpeg-js";
import { PNG } from "pngjs";

/** A real PNG. `seed` changes its pixels, and `padding` adds bytes after its end. */
export function png({ width = 2, height = 2, seed = 0, padding = 0 } = {}) {
  const image = new PNG({ width, height });
  image.data.writeUInt32BE(seed);
  return Buffer.concat([PNG.sync.write(image), Buffer.alloc(padding)]);
}

export function jpeg(width = 3, height = 2) {
  return jpegJs.encode({ width, height, data: Buffer.alloc(width * height * 4, 200) }).data;
}

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

/** One black pixel. */
export const gif = bytes(
  "GIF89a",
  [1, 0, 1, 0, 0x80, 0, 0, 0, 0, 0, 255, 255, 255],
  ",",
  [0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0],
  ";",
);

/** A WebP container around the given chunk's header. */
export function webp(kind, header) {
  return bytes("RIFF", [12 + header.length, 0, 0, 0], "WEBP", kind, [header.length, 0, 0, 0], header);
}

export const imagePart = (options) => ({
  type: "image",
  data: png(options).toString("base64"),
  mediaType: "image/png",
});
