import { closest, isOwnUi } from "../../dom/flat-tree.js";
import type { ChatNotes } from "../../tools/client-tool.js";
import { WITHHELD } from "../../tools/withheld.js";
import { maskFinder } from "../privacy/masks.js";

/** "Select all" on a long page would otherwise fill the box and the model's window. */
const MAX_CHARS = 10_000;

/** The text of a range as the person sees it, with a line for each block and `[masked]` for what is masked. */
export function selectedText(range: Range, notes: ChatNotes): string {
  const masks = maskFinder(undefined, notes)();
  let text = "";
  let previous: Element | undefined;
  for (const node of textsOf(range)) {
    const parent = node.parentElement;
    if (!parent || !isSelectable(parent)) continue;
    const block = closest(node, (element) => !/^(inline|contents)/.test(getComputedStyle(element).display));
    const end = node === range.endContainer ? range.endOffset : undefined;
    const written = node.data.slice(node === range.startContainer ? range.startOffset : 0, end);
    const words = getComputedStyle(parent).whiteSpace.startsWith("pre") ? written : written.replace(/\s+/g, " ");
    if (!words.trim() && block !== previous) continue;
    if (previous && block !== previous) text = text.trimEnd() + (inOneRow(previous, block) ? " | " : "\n");
    else if (node.previousSibling?.nodeName === "BR") text += "\n";
    previous = block;

    if (!masks.hides(node)) text += /(?:^|\s)$/.test(text.slice(-1)) ? words.replace(/^ (?=\S|$)/, "") : words;
    else if (!text.endsWith(WITHHELD)) text += WITHHELD;
    if (text.length > MAX_CHARS) return `${text.slice(0, MAX_CHARS).replace(/[\ud800-\udbff]$/, "")}…`;
  }
  return text.trim();
}

function* textsOf(range: Range): Generator<Text> {
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  walker.currentNode = range.startContainer;
  for (let node: Node | null = walker.currentNode; node; node = walker.nextNode()) {
    if (node instanceof Text && range.intersectsNode(node)) yield node;
    else if (node instanceof Text && range.comparePoint(node, 0) > 0) return;
  }
}

/** A field's text nodes are not what it shows. */
function isSelectable(element: Element): boolean {
  const { visibility, userSelect } = getComputedStyle(element);
  const box = closest(element, (each) => getComputedStyle(each).display !== "contents");
  const isShown = box?.checkVisibility({ opacityProperty: true }) && visibility === "visible";
  return Boolean(isShown) && userSelect !== "none" && !element.closest("textarea, select") && !isOwnUi(element);
}

function inOneRow(a: Element, b: Element | undefined): boolean {
  const row = a.closest("tr, [role=row]");
  return row !== null && row === b?.closest("tr, [role=row]");
}
