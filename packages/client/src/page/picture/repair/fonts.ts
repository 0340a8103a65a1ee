// A picture can use only the fonts that are embedded in it, and snapdom misses those that a script added. A `FontFace`
// does not say where its file is, but the browser lists what it fetched, and a file is known by its letters' shapes.
import { type CaptureContext, snapdom } from "@zumer/snapdom";
import { fromBase64, toBase64 } from "#core/files/base64";
import { childrenOf } from "../../../dom/flat-tree.js";
import type { Sources } from "./copy.js";

const FONT_FILE = /\.(woff2?|[ot]tf)([?#]|$)|^data:(font|application)\//i;
const MAX_FILES = 40;
const MAX_LETTERS = 80;
const FETCH_MS = 3000;
const TRIAL = "sightline-trial";

interface FontUse {
  style: Pick<CSSStyleDeclaration, "fontFamily" | "fontWeight" | "fontStyle" | "fontStretch">;
  letters: Set<string>;
}

/** The rules that embed the fonts of what was copied. `missing` says that some could not be had. */
export async function restoreFonts(sources: Sources): Promise<{ css: string; missing: boolean }> {
  const owner = sources.values().next().value?.ownerDocument as Document;
  if (owner.fonts.size === 0) return { css: "", missing: false };
  const uses = fontsUsedBy(sources);
  const embedded = await embedFonts(uses, owner);
  // A server's content type can hold a space, which ends an address without quotes.
  let css = embedded.replace(/data:[^,]*;base64,/g, "data:font/ttf;base64,");
  const rules = embedded.split("@font-face").filter((rule) => rule.includes("data:"));
  const present = new Set(rules.map((rule) => familyOf(/font-family:([^;}]+)/.exec(rule)?.[1] ?? "")));
  const lacking = [...owner.fonts].filter((face) => face.status === "loaded" && !present.has(familyOf(face.family)));
  const letters = lettersByFamily(uses);
  const wanted = lacking.filter((face) => letters.has(familyOf(face.family)));
  if (wanted.length === 0) return { css, missing: false };

  const files = await fontFiles(owner);
  const restored = new Set<string>();
  for (const face of wanted) {
    const family = familyOf(face.family);
    const sample = [...(letters.get(family) ?? [])].slice(0, MAX_LETTERS);
    for (const file of files) {
      if (!(await isFileOf(face, file, sample, owner))) continue;
      restored.add(family);
      css +=
        `@font-face{font-family:${JSON.stringify(family)};font-weight:${face.weight};font-style:${face.style};` +
        `unicode-range:${face.unicodeRange};src:url(data:font/ttf;base64,${toBase64(file)})}`;
    }
  }
  const isLost = (family: string): boolean =>
    !restored.has(family) &&
    !isLocal(family, owner) &&
    [...(letters.get(family) ?? [])].some((letter) => shapeOf(letter, `"${family}"`, "", owner));
  return { css, missing: wanted.some((face) => isLost(familyOf(face.family))) };
}

/**
 * The rules that snapdom embeds for these fonts. To learn which fonts show, it would measure every element and text on
 * the page, so it is given a small sample instead.
 */
async function embedFonts(uses: FontUse[], owner: Document): Promise<string> {
  const sample = owner.createElement("div");
  sample.dataset.sightline = "fonts";
  sample.style.cssText = "all:initial;position:fixed;width:1px;height:1px";
  for (const { style, letters } of uses) {
    const part = sample.appendChild(owner.createElement("div"));
    Object.assign(part.style, { all: "initial", display: "none" }, style);
    part.append(...letters);
  }
  let css = "";
  function beforeRender(context: CaptureContext & { fontsCSS?: string }): void {
    css = context.fontsCSS ?? "";
    context.fontsCSS = "";
  }
  // snapdom reads the style sheets of other origins only if it is given their hosts.
  const fontStylesheetDomains = [...owner.styleSheets].flatMap(({ href }) => (href ? new URL(href).host : []));
  owner.documentElement.append(sample);
  try {
    await snapdom(sample, { fontStylesheetDomains, plugins: [{ name: "fonts", beforeRender }] });
  } finally {
    sample.remove();
  }
  return css;
}

function familyOf(name: string): string {
  return name.replace(/["']/g, "").trim().toLowerCase();
}

function fontsUsedBy(sources: Sources): FontUse[] {
  const uses = new Map<string, FontUse>();
  for (const source of [...sources.values()].flatMap(withSlots)) {
    const texts = childrenOf(source).map((child) => (child.nodeType === Node.TEXT_NODE ? child.nodeValue : ""));
    const own = texts.join("") + (source.matches("input, textarea") ? (source as HTMLInputElement).value : "");
    for (const part of [undefined, "::before", "::after"]) {
      const live = getComputedStyle(source, part);
      if (part && live.content === "none") continue;
      const { fontFamily, fontWeight, fontStyle, fontStretch } = live;
      const style = { fontFamily, fontWeight, fontStyle, fontStretch };
      const key = JSON.stringify(style);
      const use = uses.get(key) ?? { style, letters: new Set() };
      for (const letter of part ? (/"(.*?)"/.exec(live.content)?.[1] ?? "") : own) use.letters.add(letter);
      uses.set(key, use);
    }
  }
  return [...uses.values()];
}

/** A slot leaves no element in the copy, but the text that it shows is drawn. */
function withSlots(element: Element): Element[] {
  const slots = childrenOf(element).filter((child) => child.nodeName === "SLOT") as Element[];
  return [element, ...slots.flatMap(withSlots)];
}

/** The letters that each family is asked to draw. */
function lettersByFamily(uses: FontUse[]): Map<string, Set<string>> {
  const byFamily = new Map<string, Set<string>>();
  for (const { style, letters } of uses) {
    const drawn = [...letters].filter((letter) => letter.trim());
    for (const family of drawn.length > 0 ? style.fontFamily.split(",").map(familyOf) : []) {
      byFamily.set(family, new Set([...(byFamily.get(family) ?? []), ...drawn]));
    }
  }
  return byFamily;
}

function fontRules(owner: Document): CSSFontFaceRule["style"][] {
  return [...owner.styleSheets, ...owner.adoptedStyleSheets].flatMap((sheet) => {
    try {
      return [...sheet.cssRules].flatMap((rule) =>
        rule.constructor.name === "CSSFontFaceRule" ? (rule as CSSFontFaceRule).style : [],
      );
    } catch {
      // A sheet from another origin cannot be read.
      return [];
    }
  });
}

/** A family that only renames an installed font has no file. */
function isLocal(family: string, owner: Document): boolean {
  return fontRules(owner).some(
    (rule) =>
      familyOf(rule.getPropertyValue("font-family")) === family && !rule.getPropertyValue("src").includes("url("),
  );
}

/** Only files that the page itself has fetched, and those written into its style sheets. */
async function fontFiles(owner: Document): Promise<ArrayBuffer[]> {
  const fetched = (owner.defaultView as Window).performance.getEntriesByType("resource").map(({ name }) => name);
  const written = fontRules(owner).flatMap((rule) => /data:[^"')]+/.exec(rule.getPropertyValue("src")) ?? []);
  const addresses = [...new Set([...fetched, ...written])].filter((address) => FONT_FILE.test(address));
  const results = await Promise.allSettled(addresses.slice(-MAX_FILES).map(readFont));
  return results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
}

async function readFont(address: string): Promise<ArrayBuffer> {
  // Fetching a data URL would need `connect-src`.
  if (address.startsWith("data:")) return fromBase64(address.slice(address.indexOf(",") + 1)).buffer;
  return (await fetch(address, { cache: "force-cache", signal: AbortSignal.timeout(FETCH_MS) })).arrayBuffer();
}

/** Whether the file has some of the letters, and draws each of those just as the face's family does. */
async function isFileOf(face: FontFace, file: ArrayBuffer, letters: string[], owner: Document): Promise<boolean> {
  const { weight, style, unicodeRange } = face;
  const trial = await new FontFace(TRIAL, file, { weight, style, unicodeRange }).load().catch(() => undefined);
  if (!trial) return false;
  const variant = `${style.split(" ")[0]} ${weight.split(" ")[0]}`;
  owner.fonts.add(trial);
  const shapes = letters.map((letter) => shapeOf(letter, TRIAL, variant, owner));
  owner.fonts.delete(trial);
  const family = `"${familyOf(face.family)}"`;
  return (
    shapes.some(Boolean) &&
    letters.every((letter, at) => !shapes[at] || shapes[at] === shapeOf(letter, family, variant, owner))
  );
}

const pens = new WeakMap<Document, CanvasRenderingContext2D>();

/** The letter's measures, or nothing if the family lacks it and so leaves it to whichever font comes next. */
function shapeOf(letter: string, family: string, variant: string, owner: Document): string {
  const pen = pens.get(owner) ?? (owner.createElement("canvas").getContext("2d") as CanvasRenderingContext2D);
  pens.set(owner, pen);
  const [shape, unaided] = [`${family}, monospace`, "monospace"].map((fonts) => {
    pen.font = `${variant} 200px ${fonts}`;
    const measures = pen.measureText(letter);
    return [
      measures.width,
      measures.actualBoundingBoxRight,
      measures.actualBoundingBoxAscent,
      measures.actualBoundingBoxDescent,
    ].join();
  });
  return shape === unaided ? "" : (shape as string);
}
