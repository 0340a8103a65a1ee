import { Parser } from "saxen";

/** Names have no prefix: programs choose their own, and strict files have other namespaces for the same names. */
export interface Xml {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Xml[];
  text: string;
}

/** Takes each element of a name as it ends, in place of its parent, so that a long list is never held as a tree. */
export type Takers = Map<string, (element: Xml) => void>;

const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

export function parseXml(xml: string, takers?: Takers): Xml {
  const open: Xml[] = [{ name: "", attributes: {}, children: [], text: "" }];
  const current = (): Xml => open[open.length - 1] as Xml;
  const parser = new Parser();
  parser.on("openTag", (name, given, decode) => {
    const attributes: Xml["attributes"] = {};
    for (const [key, value] of Object.entries(given())) attributes[withoutPrefix(key)] = decode(value);
    open.push({ name: withoutPrefix(name), attributes, children: [], text: "" });
  });
  parser.on("text", (text, decode) => {
    current().text += decode(text);
  });
  parser.on("cdata", (text) => {
    current().text += text;
  });
  parser.on("closeTag", () => {
    const element = open.pop() as Xml;
    const take = takers?.get(element.name);
    if (take) take(element);
    else current().children.push(element);
  });
  parser.parse(xml);
  const [root] = current().children;
  if (!root || open.length > 1) throw new Error("The XML is cut off.");
  return root;
}

/** The first element at a path of names. */
export function child(parent: Xml | undefined, ...path: string[]): Xml | undefined {
  return path.reduce((element, name) => element?.children.find((one) => one.name === name), parent);
}

export function children(parent: Xml | undefined, name: string): Xml[] {
  return parent?.children.filter((one) => one.name === name) ?? [];
}

/** The outermost elements of a name, at any depth. */
export function descendants(parent: Xml | undefined, name: string): Xml[] {
  return parent?.children.flatMap((one) => (one.name === name ? one : descendants(one, name))) ?? [];
}

/** Word keeps each setting in the `val` of an element. */
export function setting(parent: Xml | undefined, ...path: string[]): string | undefined {
  return child(parent, ...path)?.attributes.val;
}

export function isTrue(value: string | undefined): boolean {
  return value === "1" || value === "true" || value === "on";
}

/** A switch of Word's, which is on when it has no value. */
export function isOn(element: Xml | undefined): boolean {
  return element !== undefined && isTrue(element.attributes.val ?? "1");
}
