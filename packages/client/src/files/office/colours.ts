// Text in the very colour of its background is hidden as surely as by a setting. Where either colour is unsure, it is read.
import { child, children, descendants, type Xml } from "./xml.js";

const [WHITE, BLACK] = ["FFFFFF", "000000"];

/** `onBlank` is white text with no fill, which a table's style or a conditional format may yet make readable. */
export type Blending = "always" | "onBlank" | undefined;

/** Excel has several names for black and for white. Other colours are compared as they are written. */
function sheetColour(colour: Xml | undefined): string {
  const { rgb, theme, indexed, tint = "0" } = colour?.attributes ?? {};
  if (Number(tint)) return `${rgb} ${theme} ${indexed} ${tint}`;
  if (rgb) return rgb.slice(-6).toUpperCase();
  if (theme) return [WHITE, BLACK][Number(theme)] ?? `theme ${theme}`;
  return { 0: BLACK, 1: WHITE, 8: BLACK, 9: WHITE }[indexed ?? 0] ?? `indexed ${indexed}`;
}

/** By a cell's style. */
export function blendingStyles(styles: Xml | undefined): Blending[] {
  const fonts = children(child(styles, "fonts"), "font");
  const fills = children(child(styles, "fills"), "fill");
  return children(child(styles, "cellXfs"), "xf").map(({ attributes: { fontId, fillId } }) => {
    const ink = sheetColour(child(fonts[Number(fontId)], "color"));
    const fill = child(fills[Number(fillId)], "patternFill");
    const [pattern = "none", paint] = [fill?.attributes.patternType, child(fill, "fgColor")];
    if (pattern === "solid") return sheetColour(paint) === ink ? "always" : undefined;
    return fill && pattern === "none" && ink === WHITE ? "onBlank" : undefined;
  });
}

export function isBlankSheet(sheet: Xml): boolean {
  return !["conditionalFormatting", "tablePart", "picture"].some((name) => descendants(sheet, name).length);
}

/** Undefined if the page has a colour, or anything that may lie behind the text. */
export function pageColour(parts: Xml[]): string | undefined {
  const has = (name: string): boolean => parts.some((part) => descendants(part, name).length);
  return ["background", "anchor", "pict"].some(has) ? undefined : WHITE;
}

/** What shows behind text that has this shading, over what is `beneath` it. */
export function shaded(shading: Xml | undefined, beneath: string | undefined): string | undefined {
  const { val = "clear", fill = "auto" } = shading?.attributes ?? {};
  if (val !== "clear" && val !== "nil") return undefined;
  return val === "nil" || fill === "auto" ? beneath : fill.toUpperCase();
}

/** `formatOf` gives the run's properties. Automatic text turns white on dark shading, but not under a highlight. */
export function runBlendsIn(formatOf: (name: string) => Xml | undefined, beneath: string | undefined): boolean {
  const ink = formatOf("color")?.attributes.val?.toUpperCase() ?? "AUTO";
  const highlight = formatOf("highlight")?.attributes.val ?? "none";
  if (highlight === "black") return ink === BLACK || ink === "AUTO";
  return ink === (highlight === "none" ? shaded(formatOf("shd"), beneath) : highlight === "white" && WHITE);
}
