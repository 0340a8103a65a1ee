import {
  childrenOf,
  closest,
  documentIn,
  isElement,
  isInside,
  isOwnUi,
  OWN_UI,
  queryScopes,
} from "../dom/flat-tree.js";
import { boxOf, viewportBox } from "../dom/geometry.js";
import { maskFinder } from "../privacy/masks.js";
import { detailsOf, nameOf, quote, roleOf } from "./describe-element.js";
import { referenceTo } from "./references.js";
import { visibilityTests } from "./visibility-tests.js";

const MAX_CHARACTERS = 16_000;
const MAX_TEXT = 1000;

/** Described by a name and a value, with nothing inside worth a line of its own. */
const CONTROL =
  /^(button|link|checkbox|radio|switch|tab|option|menuitem.*|slider|spinbutton|progressbar|meter|img|input|canvas|video)$/;
/** Get a line, with their content indented beneath it. */
const GROUP =
  /^(banner|navigation|main|complementary|contentinfo|search|form|.*dialog|alert|status|table|.*grid|tree|treeitem|menu|menubar|tablist|tabpanel|toolbar|radiogroup|listbox|combobox|textbox|searchbox|frame)$/;
const GROUP_IF_NAMED = /^(region|group|figure|article|list)$/;
const CELL = /^(cell|gridcell|columnheader|rowheader)$/;
const CELL_BREAK = " | ";

export interface OutlineOptions {
  /** Also read what is scrolled out of view. */
  fullPage?: boolean;
  /** A CSS selector for more elements to mask. */
  mask?: string;
}

/** The visible page as text: a line for each control, group and run of text, with a reference and a position. */
export function readOutline({ fullPage, mask }: OutlineOptions = {}): string {
  const masks = maskFinder(mask)();
  const { shows, isUnderMask } = visibilityTests(masks, fullPage);
  const lines: string[] = [];
  let size = 0;
  let depth = 0;
  // Text gathers here until its block ends, so that a sentence or a table row takes one line.
  let block = document.body as Element;
  let text = "";
  // The innermost element that holds all of that text. A label is a better thing to point at than the form around it.
  let holder: Element | undefined;
  let inRow = false;

  function write(element: Element, ...words: string[]): void {
    const { x, y, width, height } = boxOf(element);
    const position = `@${Math.round(x)},${Math.round(y)} ${Math.round(width)}x${Math.round(height)}`;
    const line = `${"  ".repeat(depth)}[${referenceTo(element)}] ${[...words, position].filter(Boolean).join(" ")}`;
    size += line.length + 1;
    if (size <= MAX_CHARACTERS) lines.push(line);
  }

  function endText(): void {
    if (inRow) return;
    if (text.trim()) {
      const isHeading = roleOf(block) === "heading";
      write(isHeading ? block : (holder ?? block), isHeading ? "heading" : "text", quote(text, MAX_TEXT));
    }
    text = "";
    holder = undefined;
  }

  /** One line holds the text of all cells. The controls in the row are indented beneath it. */
  function visitRow(row: Element, isVisible: boolean): void {
    endText();
    const start = lines.length;
    inRow = true;
    depth++;
    visitChildren(row, isVisible);
    depth--;
    inRow = false;
    const controls = lines.splice(start);
    if (controls.length > 0 || /[^\s|]/.test(text)) write(row, "row", quote(text.replace(CELL_BREAK, ""), MAX_TEXT));
    if (lines.length > start) lines.push(...controls);
    text = "";
    holder = undefined;
  }

  function visitChildren(element: Element, isVisible: boolean): void {
    const showsText = isVisible && !element.matches("details:not([open])");
    for (const child of childrenOf(element)) {
      if (isElement(child)) {
        if (!modals.includes(child)) visit(child);
      } else if (showsText && child.nodeType === Node.TEXT_NODE && size <= MAX_CHARACTERS) {
        const { data } = child as Text;
        if (!data.trim()) text += " ";
        else if (shows(child) && !isUnderMask(child)) {
          text += data;
          holder = closest(holder ?? element, (candidate) => isInside(element, candidate));
        }
      }
    }
  }

  function visitBlock(element: Element, isVisible: boolean): void {
    const outer = block;
    endText();
    block = element;
    visitChildren(element, isVisible);
    endText();
    block = outer;
  }

  function visit(element: Element): void {
    if (size > MAX_CHARACTERS || element.matches(OWN_UI)) return;
    const { display, visibility, opacity } = getComputedStyle(element);
    if (display !== "contents" && !element.checkVisibility()) return;
    const isField = element.matches("input, select, textarea");
    // A styled checkbox or file button is usually a transparent real one over a drawing.
    if (opacity === "0" && !isField) return;
    const isVisible = visibility === "visible";
    const role = roleOf(element) ?? "";

    if (masks.hides(element)) {
      if (!isVisible || !shows(element)) return;
      if (!isField && (display === "inline" || CELL.test(role))) {
        text += `${CELL.test(role) ? CELL_BREAK : ""}[masked]`;
        return;
      }
      endText();
      write(element, isField ? "field" : "", "[masked]");
      return;
    }

    const isControl = isField || CONTROL.test(role);
    const mayHaveLine = isControl || GROUP.test(role) || GROUP_IF_NAMED.test(role);
    if (mayHaveLine && isVisible && shows(element) && !isUnderMask(element)) {
      const name = nameOf(element, masks);
      if (name || !GROUP_IF_NAMED.test(role)) {
        const isSealed = role === "frame" && !documentIn(element);
        endText();
        write(element, role, name && quote(name), ...detailsOf(element, role, masks), isSealed ? "unreadable" : "");
        if (inRow && role === "link") text += name;
        if (isField || (isControl && name)) return;
        depth++;
        visitBlock(element, isVisible);
        depth--;
        return;
      }
    }
    if (isField) return;
    if (role === "row" && !inRow) visitRow(element, isVisible);
    else if (inRow || /^(inline|contents)/.test(display)) {
      text += CELL.test(role) ? CELL_BREAK : display === "inline" && element.localName !== "br" ? "" : " ";
      visitChildren(element, isVisible);
    } else visitBlock(element, isVisible);
  }

  // A modal dialog is what the person is dealing with, so it must not be the part that the limit cuts off.
  const modals = queryScopes(masks.scopes, ":modal, [aria-modal=true]").filter(
    (modal) => !isOwnUi(modal) && modal.checkVisibility({ opacityProperty: true }),
  );
  for (const root of new Set([...modals, document.documentElement])) visit(root);
  endText();

  const view = viewportBox();
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  const header =
    `Viewport ${view.width}x${view.height}, scrolled to ${Math.round(scrollX)},${Math.round(scrollY)} ` +
    `of ${scrollWidth}x${scrollHeight}. Positions are from the viewport's top left corner.`;
  if (size > MAX_CHARACTERS) lines.push(`The outline stops here, at its limit of ${MAX_CHARACTERS} characters.`);
  return [header, ...lines].join("\n");
}
