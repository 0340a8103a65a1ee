import { forNow } from "../dom/for-now.js";

/** Each name holds up to this hue. */
const HUES = {
  15: "red",
  42: "orange",
  68: "yellow",
  165: "green",
  190: "teal",
  255: "blue",
  295: "purple",
  340: "pink",
};

export interface Colour {
  name: string;
  hex: string;
  isGrey: boolean;
}

let pen: OffscreenCanvasRenderingContext2D | null | undefined;

/** A CSS colour in words, unless it is mostly transparent. It is painted, since it may be given in any colour space. */
export const colourOf = forNow((css: string): Colour | undefined => {
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return undefined;
  pen.clearRect(0, 0, 1, 1);
  // What is no colour, such as a gradient's address, leaves the one before it in place.
  pen.fillStyle = "transparent";
  pen.fillStyle = css;
  pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pen.getImageData(0, 0, 1, 1).data;
  if (alpha < 128) return undefined;
  const hex = `#${[red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
  const brightest = Math.max(red, green, blue);
  const isGrey = brightest - Math.min(red, green, blue) < 40;
  if (isGrey) return { name: brightest < 60 ? "black" : brightest > 235 ? "white" : "grey", hex, isGrey };
  const hue = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  const name = Object.entries(HUES).find(([end]) => hue < Number(end))?.[1] ?? "red";
  return { name: name === "orange" && brightest < 170 ? "brown" : name, hex, isGrey };
});
