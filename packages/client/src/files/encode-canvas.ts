import { fromBase64 } from "#core/files/base64";

/** Not `toBlob`: Chromium starts that when the page is idle, and otherwise only after a second, or four on a phone. */
export function encodeCanvas(canvas: HTMLCanvasElement, type: "image/png" | "image/jpeg", quality?: number): Blob {
  const base64 = canvas.toDataURL(type, quality).split(",")[1];
  if (!base64) throw new Error("The picture is too large to encode.");
  return new Blob([fromBase64(base64)], { type });
}
