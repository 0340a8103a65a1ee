// Whether a person could see a change, and would take it for the app's answer.
import { closest, isElement, isInside, isOwnUi, parentOf } from "../../dom/flat-tree.js";
import { sheetsOf, styleRulesIn } from "../dom/style-rules.js";

const SHOWS_ITSELF =
  /^(style|hidden|open|disabled|readonly|checked|selected|value|type|src|srcset|placeholder|contenteditable|d|points|transform|viewBox|fill|stroke|[cr]?[xy][12]?|r|width|height|aria-(expanded|pressed|selected|checked|current|sort|invalid|busy|disabled|hidden|value\w+))$/;
/** A widget sets these for any pointer or focus, whether or not the app takes the press. */
const POINTER_ATTRIBUTE = /^data-.*(focus|hover|press|active|highlight)/;
const POINTER_CLASS = /focus|hover/i;
const NEVER_SEEN = "script, style, link, meta, template, [hidden], [type=hidden], img[width='1'], img[width='0']";

/** Returns the test for one step. `target` is what it was aimed at, and only a hover is answered by a tooltip. */
export function visibilityTest(target: Element, takesTooltips: boolean): (record: MutationRecord) => boolean {
  const selectors = new Map<Node, string | undefined>();

  /** Whether a style sheet has a rule that names this. One that cannot be read may have. */
  function isStyled(element: Element, part: string): boolean {
    const root = element.getRootNode() as Document;
    if (!selectors.has(root)) {
      const { rules, isWhole } = styleRulesIn(sheetsOf(root));
      selectors.set(root, isWhole ? rules.map(({ selector }) => selector()).join() : undefined);
    }
    const all = selectors.get(root);
    if (all === undefined) return part.startsWith(".") || !isInside(target, element);
    return all.split(part).some((after, at) => at > 0 && !/^[\w-]/.test(after));
  }

  function showsAttribute(element: Element, name: string, before: string | null): boolean {
    const now = element.getAttribute(name);
    if (now === before || POINTER_ATTRIBUTE.test(name) || isRipple(element) || isTooltip(element)) return false;
    if (!isDrawn(element) && !(/^(style|hidden|class|open|data-.*)$/.test(name) && isDrawn(parentOf(element)))) {
      return false;
    }
    if (name !== "class") return SHOWS_ITSELF.test(name) || isStyled(element, `[${name}`);
    const [was, is] = [before, now].map((list) => list?.split(/\s+/) ?? []) as [string[], string[]];
    return [...was, ...is]
      .filter((one) => one && was.includes(one) !== is.includes(one) && !POINTER_CLASS.test(one))
      .some((one) => isStyled(element, `.${CSS.escape(one)}`));
  }

  function isRipple(node: Node, parent = parentOf(node)): boolean {
    const isEmptyBox = isElement(node) && node.matches("span, div") && !node.textContent;
    return isEmptyBox && parent !== undefined && isInside(parent, target) && !node.querySelector(":not(span, div)");
  }

  function isTooltip(node: Node): boolean {
    if (takesTooltips) return false;
    const tip = closest(node, (at) => at.role === "tooltip") ?? (node as Element).querySelector?.("[role=tooltip]");
    return Boolean(tip && node.textContent && tip.textContent && node.textContent.length <= 2 * tip.textContent.length);
  }

  return (record) => {
    const { type, target: node, attributeName, oldValue } = record;
    if (type === "attributes") return showsAttribute(node as Element, attributeName ?? "", oldValue);
    const parent = type === "childList" && isElement(node) ? node : parentOf(node);
    if (!isDrawn(parent)) return false;
    if (type === "characterData") return node.textContent !== oldValue && hasRoom(parent);
    const [added, removed] = [[...record.addedNodes], [...record.removedNodes]];
    const markup = (nodes: Node[]): string => nodes.map((one) => (one as Element).outerHTML ?? one.nodeValue).join("");
    if (added.length === removed.length && markup(added) === markup(removed)) return false;
    return [...added, ...removed].some((one) => {
      if (isOwnUi(one) || isRipple(one, parent) || isTooltip(one)) return false;
      if (!isElement(one)) return one.nodeType === Node.TEXT_NODE && (!one.isConnected || hasRoom(parent));
      return !one.matches(NEVER_SEEN) && (!one.isConnected || [one, ...one.querySelectorAll("*")].some(hasRoom));
    });
  };
}

function isDrawn(element: Element | undefined): element is Element {
  const solid = element && closest(element, (at) => getComputedStyle(at).display !== "contents");
  return solid?.checkVisibility() ?? false;
}

/** Text for screen readers, and a pixel that counts visits, have a box of one pixel. */
function hasRoom(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return (width > 1 && height > 1) || getComputedStyle(element).display === "contents";
}
