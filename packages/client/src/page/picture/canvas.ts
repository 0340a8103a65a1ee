import { type Box, roundOut } from "../../dom/box.js";
import { encodeCanvas } from "../../files/encode-canvas.js";

export type Surface = CanvasRenderingContext2D;

/** Kept in main memory, since every picture is read back to be checked and encoded. */
export function createSurface(width: number, height: number): Surface {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return canvas.getContext("2d", { willReadFrequently: true }) as Surface;
}

export function isBlank(surface: Surface): boolean {
  const { width, height } = surface.canvas;
  for (let row = 0; row < height; row += 64) {
    if (new Uint32Array(surface.getImageData(0, row, width, 64).data.buffer).some(Boolean)) return false;
  }
  return true;
}

/** Fills a box on a picture of `area`, apart from the `holes`. Whole pixels, so that no edge lets anything through. */
export function fillBox(surface: Surface, area: Box, box: Box, color: string, holes: Box[] = []): void {
  const { width, height } = surface.canvas;
  const toPixels = (part: Box): [number, number, number, number] => {
    const pixels = roundOut({
      x: ((part.x - area.x) * width) / area.width,
      y: ((part.y - area.y) * height) / area.height,
      width: (part.width * width) / area.width,
      height: (part.height * height) / area.height,
    });
    return [pixels.x, pixels.y, pixels.width, pixels.height];
  };
  surface.save();
  for (const hole of holes) {
    surface.beginPath();
    surface.rect(0, 0, width, height);
    surface.rect(...toPixels(hole));
    surface.clip("evenodd");
  }
  surface.fillStyle = color;
  surface.fillRect(...toPixels(box));
  surface.restore();
}

/** PNG or JPEG, whichever is smaller. Every model's server takes these two, and several refuse WebP. */
export function encode({ canvas }: Surface): Blob {
  const png = encodeCanvas(canvas, "image/png");
  const jpeg = encodeCanvas(canvas, "image/jpeg", 0.9);
  return png.size <= jpeg.size ? png : jpeg;
}

export function fileNameOf(picture: Blob): string {
  return picture.type.replace("image/", "screenshot.");
}

const CAPTION = { font: "13px sans-serif", line: 18, padding: 6 };

/** The picture with a strip of text below it. */
export function withCaption({ canvas }: Surface, text: string): Surface {
  const ruler = createSurface(1, 1);
  ruler.font = CAPTION.font;
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    const fits = lines.length > 0 && ruler.measureText(longer).width <= canvas.width - 2 * CAPTION.padding;
    if (fits) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const surface = createSurface(canvas.width, canvas.height + lines.length * CAPTION.line + CAPTION.padding);
  surface.fillStyle = "#333";
  surface.fillRect(0, 0, canvas.width, surface.canvas.height);
  surface.drawImage(canvas, 0, 0);
  Object.assign(surface, { font: CAPTION.font, fillStyle: "#fff" });
  for (const [at, line] of lines.entries())
    surface.fillText(line, CAPTION.padding, canvas.height + (at + 1) * CAPTION.line - 2);
  return surface;
}
