import type { Box } from "../../dom/box.js";
import { createSurface, encode, fillBox } from "../picture/canvas.js";

/** The picture with the boxes painted black. They are given in fractions of its width and height. */
export async function blackOut(picture: Blob, boxes: Box[]): Promise<Blob> {
  const bitmap = await createImageBitmap(picture);
  const surface = createSurface(bitmap.width, bitmap.height);
  surface.drawImage(bitmap, 0, 0);
  bitmap.close();
  for (const box of boxes) fillBox(surface, { x: 0, y: 0, width: 1, height: 1 }, box, "#000");
  return encode(surface);
}
