import { createElement, Fragment, type ReactNode } from "react";
import library from "temml";

// Its declarations describe a CommonJS module, and the file that loads is not one.
const temml = library as unknown as typeof import("temml").default;

interface MathNode {
  /** Absent on text and on groups of nodes. */
  type?: string;
  text?: string;
  children?: MathNode[];
  attributes?: Record<string, string>;
  classes?: string[];
  style?: Record<string, string>;
}

/** A formula as MathML, which the browser draws with its own fonts. Undefined if it is not valid TeX. */
export function typeset(tex: string, displayMode: boolean): ReactNode {
  try {
    // A bare % would begin a comment and take the rest of the line with it, but a model means per cent.
    const source = tex.replace(/\\.|%/g, (mark) => (mark === "%" ? "\\%" : mark));
    const options = { displayMode, throwOnError: true, maxSize: [10, 100] as [number, number], maxExpand: 200 };
    return createElement(Fragment, { key: tex }, toElement(temml.__renderToMathMLTree(source, options)));
  } catch {
    return undefined;
  }
}

/** Through React, because the library's own output has `style` attributes, which our Content Security Policy forbids. */
function toElement({ type, text, children = [], attributes = {}, classes = [], style }: MathNode): ReactNode {
  if (text !== undefined) return text;
  const { style: declared = "", id: _id, href: _href, ...rest } = attributes;
  const declarations = declared.split(";").map((declaration) => declaration.split(":").map((side) => side.trim()));
  const properties = [...declarations, ...Object.entries(style ?? {})]
    .filter(([name]) => name)
    .map(([name = "", value]) => [name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()), String(value)]);
  // Not React's `style`, which throws where MathML elements have none, as in the DOMs that hosts test with.
  const ref = (element: MathMLElement | null): void =>
    void Object.assign(element?.style ?? {}, Object.fromEntries(properties));
  const props = { ...rest, className: classes.join(" ") || undefined, ref: properties.length ? ref : undefined };
  return createElement(type ?? "mrow", props, ...children.map(toElement));
}
