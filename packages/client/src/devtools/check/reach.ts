// What the outline cannot read, and what a step cannot touch.
import { contains } from "../../dom/box.js";
import { closest, frameOf, isInside, isOwnUi, queryScopes } from "../../dom/flat-tree.js";
import { isDisabled, isShown, pointIn, spotOn } from "../../page/actions/rules.js";
import { DIALOG } from "../../page/actions/targets/rows.js";
import { boxOf, clipFinder, viewportBox } from "../../page/dom/geometry.js";
import { quote } from "../../page/outline/describe-element.js";
import type { Item } from "../../page/outline/read-items.js";
import type { Masks } from "../../page/privacy/masks.js";
import { selectorOf } from "../selector.js";
import type { Flaw } from "./finding.js";
import { isWorked } from "./names.js";

/** Anything smaller is an icon, a sparkline or a tracker. */
const MIN_SIDE = 60;

export function outOfReach(items: Item[], masks: Masks): Flaw[] {
  const isLarge = (element: Element): boolean => Math.min(boxOf(element).width, boxOf(element).height) >= MIN_SIDE;
  const clipOf = clipFinder();

  function coverOf(element: Element): Element | undefined {
    const box = boxOf(element);
    // Only what is in view can be tried without scrolling the page.
    const isInView = contains(viewportBox(), box) && contains(clipOf(element), box) && !frameOf(element);
    if (!isInView || isDisabled(element) || !isShown(element)) return undefined;
    if (spotOn(element, masks, { mayHoldControls: true })) return undefined;
    const { x, y } = pointIn(element, [0.5, 0.5]);
    const cover = document.elementsFromPoint(x, y).find((one) => !isOwnUi(one));
    if (!cover || isInside(cover, element) || isInside(element, cover)) return undefined;
    return closest(cover, (at) => isPassing(at) && !isInside(element, at)) ? undefined : cover;
  }

  function inspect(item: Item): Flaw | [] {
    const { element, role, name, details } = item;
    if (details.includes("unreadable") && isLarge(element)) {
      const fix = "Serve it from this origin, or offer what it does as a tool.";
      return flaw(element, "This frame is of another origin, so nothing in it can be read or worked.", fix);
    }
    if (role === "canvas" && (!name || details.includes("unlabelled")) && isLarge(element)) {
      const fix = "Give it an aria-label, and give its data to the model with useCopilotContext.";
      return flaw(element, "The outline cannot tell what this canvas shows.", fix);
    }
    const cover = isWorked(item) && role !== "clickable" && coverOf(element);
    if (!cover) return [];
    const fix = "Move what covers it, or give that `pointer-events: none`.";
    const problem = `The ${role} ${quote(name)} is covered by ${selectorOf(cover)}, which would get its clicks.`;
    return flaw(element, problem, fix);
  }

  const sealed = queryScopes(masks.scopes, ":defined:empty").filter((one) => isSealed(one) && !masks.hides(one));
  const problem = "This element seems to draw into a closed shadow root, which cannot be read or worked.";
  return [
    ...items.flatMap(inspect),
    ...sealed.map((element) => flaw(element, problem, 'Attach its shadow root with mode: "open".')),
  ];
}

function flaw(element: Element, problem: string, fix: string): Flaw {
  return { kind: "unreachable", element, problem, fix };
}

/** A dialog, a menu or a panel with buttons of its own can be closed, and the page can be scrolled from under a bar. */
function isPassing(element: Element): boolean {
  const isLayer = element.matches(`${DIALOG}, [popover], [role=menu], [role=listbox], [role=tooltip]`);
  const { position } = getComputedStyle(element);
  return (
    isLayer || /fixed|sticky/.test(position) || (position === "absolute" && element.querySelector("button") !== null)
  );
}

/** A closed root cannot be asked for. But an empty custom element takes up no room unless something is drawn in it. */
function isSealed(element: Element): boolean {
  if (!element.localName.includes("-") || element.shadowRoot || isOwnUi(element)) return false;
  if (element.matches("[role], [aria-label], [aria-hidden=true]")) return false;
  const { width, height } = boxOf(element);
  return width >= MIN_SIDE && height >= 16 && element.computedStyleMap?.().get("height")?.toString() === "auto";
}
