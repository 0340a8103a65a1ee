import { child, children, isTrue, setting, type Xml } from "./xml.js";

/** A document's styles, each of which may build on another. */
export interface Styles {
  /** A paragraph's style, and then those that it builds on. */
  ofParagraph(paragraph: Xml): Xml[];
  byId(id: string | undefined): Xml[];
}

/** No real document comes near it, and styles that build on each other end here. */
const MAX_DEPTH = 20;

export function readStyles(part: Xml | undefined): Styles {
  const all = children(part, "style");
  const styles = new Map(all.map((style) => [style.attributes.styleId ?? "", style]));
  const normal = all.find(({ attributes }) => attributes.type === "paragraph" && isTrue(attributes.default));

  function byId(id: string | undefined, depth = 0): Xml[] {
    const style = id && depth < MAX_DEPTH ? styles.get(id) : undefined;
    return style ? [style, ...byId(setting(style, "basedOn"), depth + 1)] : [];
  }
  return { byId, ofParagraph: (paragraph) => byId(setting(paragraph, "pPr", "pStyle") ?? normal?.attributes.styleId) };
}

/** A property from the first of these that sets it: an element itself, and then its styles. */
export function inherited(sources: (Xml | undefined)[], ...path: string[]): Xml | undefined {
  for (const source of sources) {
    const property = child(source, ...path);
    if (property) return property;
  }
  return undefined;
}
