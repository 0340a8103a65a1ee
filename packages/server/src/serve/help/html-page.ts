import { type DefaultTreeAdapterTypes, parse } from "parse5";

type Node = DefaultTreeAdapterTypes.Node;
type Element = DefaultTreeAdapterTypes.Element;

export interface Page {
  title: string | undefined;
  /** With headings as in Markdown. */
  text: string;
}

const NOT_CONTENT = /^(head|script|style|noscript|svg|nav|iframe)$/;
const AROUND_CONTENT = /^(navigation|search|banner|contentinfo)$/;
/** The ¶ or # that site generators put in each heading. */
const PERMALINK = /\b(headerlink|hash-link|header-anchor)\b/;
const BLOCK = /^(p|div|section|article|aside|header|footer|blockquote|pre|ul|ol|dl|table|figure|details|hr)$/;
const LINE = /^(br|li|dt|dd|tr|summary|caption|figcaption)$/;

/** What a reader would call the page, without the menus that every page of its site repeats. */
export function readHtml(html: string): Page {
  const all = elementsOf(parse(html));
  const named = (name: string): Element[] => all.filter(({ tagName }) => tagName === name);
  const articles = named("article");
  const content =
    all.find((element) => element.tagName === "main" || attribute(element, "role") === "main") ??
    (articles.length === 1 ? articles[0] : named("body")[0]);
  if (!content) return { title: undefined, text: "" };

  const heading = elementsOf(content).find(({ tagName }) => tagName === "h1");
  const [ownTitle, windowTitle] = [heading, named("title")[0]].map((element) => element && lineOf(element));
  // Outside any marked content, the first heading is often the site's name.
  const title = content.tagName === "body" ? windowTitle || ownTitle : ownTitle || windowTitle;
  const lines = textOf(content, false).split("\n");
  return {
    title,
    text: lines
      .map((line) => line.trim())
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim(),
  };
}

function elementsOf(node: Node, found: Element[] = []): Element[] {
  if ("tagName" in node) found.push(node);
  if ("childNodes" in node) for (const child of node.childNodes) elementsOf(child, found);
  return found;
}

function attribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find((each) => each.name === name)?.value;
}

function isContent(element: Element): boolean {
  const isPageFooter = element.tagName === "footer" && element.parentNode?.nodeName === "body";
  return !(
    isPageFooter ||
    NOT_CONTENT.test(element.tagName) ||
    AROUND_CONTENT.test(attribute(element, "role") ?? "") ||
    PERMALINK.test(attribute(element, "class") ?? "")
  );
}

function lineOf({ childNodes }: Element): string {
  return childNodes
    .map((child) => textOf(child, false))
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}

function textOf(node: Node, keepsLines: boolean): string {
  if ("value" in node) return keepsLines ? node.value : node.value.replace(/\s+/g, " ");
  if (!("tagName" in node) || !isContent(node)) return "";
  const { tagName, childNodes } = node;
  if (/^h[1-6]$/.test(tagName)) return `\n\n${"#".repeat(Number(tagName[1]))} ${lineOf(node)}\n\n`;
  if (tagName === "img") return attribute(node, "alt") ?? "";
  if (tagName === "td" || tagName === "th") return `${lineOf(node)} | `;
  const text = childNodes.map((child) => textOf(child, keepsLines || tagName === "pre")).join("");
  if (tagName === "pre") return `\n\n\`\`\`\n${text.trim()}\n\`\`\`\n\n`;
  if (BLOCK.test(tagName)) return `\n\n${text}\n\n`;
  return LINE.test(tagName) ? `\n${tagName === "li" ? "- " : ""}${text.trim()}` : text;
}
