import { expect, test } from "vitest";
import { gif, jpeg, png, webp } from "#support/data/images";
import { toBinary } from "./base64.js";
import { checkImage, MAX_IMAGE_BYTES, readImageHeader } from "./image.js";

const samples = [
  ["image/png", 300, 7, png({ width: 300, height: 7 })],
  ["image/jpeg", 258, 9, jpeg(258, 9)],
  ["image/gif", 1, 1, gif],
  ["image/webp", 258, 3, webp("VP8 ", [0, 0, 0, 0x9d, 1, 0x2a, 2, 1, 3, 0])],
  ["image/webp", 258, 3, webp("VP8L", [0x2f, 1, 0x81, 0, 0, 0])],
  ["image/webp", 258, 3, webp("VP8X", [0, 0, 0, 0, 1, 1, 0, 2, 0, 0])],
];

test.each(samples)("reads a %s of %i by %i, and refuses it cut off", (mediaType, width, height, bytes) => {
  expect(readImageHeader(toBinary(bytes))).toEqual({ mediaType, width, height });
  expect(() => checkImage(bytes.subarray(0, -9))).toThrow(expect.objectContaining({ code: "invalid_image" }));
});

test("every way of giving an image yields the same base64", () => {
  const bytes = png({ seed: 7 });
  const base64 = bytes.toString("base64");
  const view = new Uint8Array([1, 2, 3, ...bytes, 4]).subarray(3, -1);
  const forms = [
    bytes,
    view,
    new Uint8Array(bytes).buffer,
    base64,
    base64.replace(/=+$/, ""),
    base64.replace(/.{20}/g, "$&\r\n"),
    `data:image/jpeg;base64,${base64}`,
  ];
  for (const form of forms) expect(checkImage(form)).toEqual({ data: base64, mediaType: "image/png" });
});

test.each([["https://example.test/a.png"], [{ 0: 137 }], [undefined]])(
  "%j is refused as not being image data",
  (data) => {
    expect(() => checkImage(data)).toThrow(/never downloaded/);
  },
);

test("20 MiB is accepted and one byte more is not", () => {
  const padding = MAX_IMAGE_BYTES - png().length;
  expect(checkImage(png({ padding })).mediaType).toBe("image/png");
  const over = png({ padding: padding + 1 });
  for (const form of [over, over.toString("base64")]) {
    expect(() => checkImage(form)).toThrow(expect.objectContaining({ code: "image_too_large" }));
  }
});
