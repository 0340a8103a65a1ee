// What is never a target, whoever approves, and where a person could touch what is.
import { CopilotError } from "#core/errors";
import { type Box, contains, intersect, isEmpty, type Point } from "../../dom/box.js";
import { closest, frameOf, isInside, isOwnUi, parentOf } from "../../dom/flat-tree.js";
import type { ChatNotes } from "../../tools/client-tool.js";
import { boxOf, clipFinder, lineBoxesOf, toPage, viewportBox } from "../dom/geometry.js";
import { elementFor } from "../outline/references.js";
import { isControl, roleOf } from "../outline/roles.js";
import { type Masks, maskFinder } from "../privacy/masks.js";
import { isField, SECTION, shellOf } from "./fields.js";
import type { Fractions } from "./plan.js";
import { StepFailure } from "./step-context.js";

const ACROSS = [0.5, 0.25, 0.75, 0.04, 0.96];
const DOWN = [0.5, 0.15, 0.85];

/** A place where the pointer meets an element. `x` and `y` are in the coordinates of the element's own frame. */
export interface Spot extends Point {
  /** The innermost element there, which gets the events. */
  receiver: Element;
}

export function linkAround(element: Element): URL | undefined {
  const link = closest(element, "a[href], area[href]");
  const href = link?.getAttribute("href") ?? "";
  return link && URL.canParse(href, link.baseURI) ? new URL(href, link.baseURI) : undefined;
}

export function leavesOrigin(element: Element): boolean {
  const url = linkAround(element);
  // A script link loads nothing by itself. It counts as a button.
  return url !== undefined && url.protocol !== "javascript:" && url.origin !== location.origin;
}

/** The element, and the field that a click on it would be passed on to. */
function receiversOf(element: Element): Element[] {
  const label = closest(element, (at) => at.localName === "label") as HTMLLabelElement | undefined;
  return label?.control ? [element, label.control] : [element];
}

export function isReadOnly(element: Element): boolean {
  return closest(element, (at) => at.hasAttribute("data-copilot-readonly")) !== undefined;
}

function whyForbidden(element: Element, masks: Masks): string | undefined {
  const receivers = receiversOf(element);
  if (isOwnUi(element)) return "The target is part of this chat, which you cannot work.";
  if (receivers.some(masks.hides)) return "The target is masked. Ask the person to do this themselves.";
  if (receivers.some(isReadOnly)) {
    return "The app has made the target read-only for you. Ask the person to do this themselves.";
  }
  if (leavesOrigin(element)) return "The target is a link to another site. Ask the person to follow it themselves.";
  return undefined;
}

export function refuseIfForbidden(element: Element, masks: Masks): void {
  const reason = whyForbidden(element, masks);
  if (reason) throw new StepFailure(reason);
}

export function allowedElement(reference: string, notes: ChatNotes): Element {
  const element = elementFor(reference);
  const reason = whyForbidden(element, maskFinder(undefined, notes)());
  if (reason) throw new CopilotError("invalid_arguments", reason);
  return element;
}

export function isDisabled(element: Element): boolean {
  return receiversOf(element).some((one) => closest(one, ":disabled:not(fieldset), [aria-disabled=true]"));
}

export function isShown(element: Element): boolean {
  // A field is often transparent, and lies over a drawing of itself.
  // The parts of an empty date are transparent until the field has the focus.
  const dateField = element.matches(SECTION) ? closest(element, (at) => at.role === "group") : undefined;
  const drawn = dateField ?? (element.matches("input, select") ? (parentOf(element) ?? element) : element);
  const solid = closest(drawn, (at) => getComputedStyle(at).display !== "contents");
  return element.isConnected && Boolean(solid?.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
}

/** The part of the element that can be seen, in the coordinates of the page. */
function visiblePart(element: Element, box: Box): Box {
  return intersect(intersect(box, clipFinder()(element)), viewportBox());
}

export function scrollToShow(element: Element): void {
  const box = boxOf(element);
  if (contains(visiblePart(element, box), box)) return;
  element.scrollIntoView({ behavior: "instant", block: "nearest", inline: "nearest" });
}

/** The topmost element of the page at a point. The chat does not count, since it gets out of the way. */
function elementAt(scope: Document | ShadowRoot, { x, y }: Point): Element | undefined {
  const top = scope.elementsFromPoint(x, y).find((element) => !isOwnUi(element));
  const inner = top?.shadowRoot && top.shadowRoot !== scope ? elementAt(top.shadowRoot, { x, y }) : undefined;
  return inner ?? top;
}

function toFrame(element: Element, { x, y }: Point): Point {
  const unit = toPage(element, { x: 0, y: 0, width: 1, height: 1 });
  return { x: (x - unit.x) / unit.width, y: (y - unit.y) / unit.height };
}

/** What lies at a point of the page in the element's frame, unless that frame is itself covered there. */
function spotAt(element: Element, point: Point): Spot | undefined {
  const frame = frameOf(element);
  if (frame && spotAt(frame, point)?.receiver !== frame) return undefined;
  const inFrame = toFrame(element, point);
  const receiver = elementAt(element.ownerDocument, inFrame);
  return receiver && { ...inFrame, receiver };
}

/** Whether a press on the receiver would work a control of its own, such as the Delete button in a row. */
function isOtherControl(receiver: Element, target: Element, bounds: Element): boolean {
  const isTargetControl = isControl(roleOf(target));
  for (let at: Element | undefined = receiver; at && at !== bounds && at !== target; at = parentOf(at)) {
    const labelled = (at as HTMLLabelElement).control;
    if (labelled === target || at === (target as HTMLLabelElement).control) continue;
    const role = roleOf(at);
    if (labelled || role === "frame" || (isControl(role) && !(role === "clickable" && isTargetControl))) return true;
  }
  return false;
}

/** A field's placeholder, chosen value or outline may lie over it. A cover that hides the field has a background. */
function isDecoration(receiver: Element, field: Element): boolean {
  return isInside(field, receiver) || getComputedStyle(receiver).backgroundColor === "rgba(0, 0, 0, 0)";
}

/** Where a pointer would reach the element itself, and neither a cover nor another control inside it. */
export function spotOn(element: Element, masks: Masks, { mayHoldControls = false } = {}): Spot | undefined {
  const surfaces = isField(element) ? [element, shellOf(element)] : [element];
  for (const surface of surfaces) {
    for (const line of lineBoxesOf(surface)) {
      const box = visiblePart(surface, line);
      if (isEmpty(box)) continue;
      for (const down of DOWN) {
        for (const across of ACROSS) {
          const spot = spotAt(element, { x: box.x + box.width * across, y: box.y + box.height * down });
          const receiver = spot && (isOverSlottedText(spot.receiver, element) ? element : spot.receiver);
          if (!receiver || !isInside(receiver, surface) || whyForbidden(receiver, masks)) continue;
          if (!isInside(receiver, element) && !isDecoration(receiver, element)) continue;
          if (mayHoldControls || !isOtherControl(receiver, element, surface)) return { ...spot, receiver };
        }
      }
    }
  }
  return undefined;
}

export function pointIn(element: Element, [across, down]: Fractions): Point {
  const { x, y, width, height } = boxOf(element);
  // The very edge belongs to what lies beside the element.
  const within = (part: number, length: number): number => Math.min(Math.max(part * length, 1), length - 1);
  return { x: x + within(across, width), y: y + within(down, height) };
}

/** What a pointer meets at that point of the element, if the point is in view and nothing else covers it. */
export function spotAtPoint(element: Element, at: Fractions): Spot | undefined {
  const spot = spotAt(element, pointIn(element, at));
  return spot && isInside(spot.receiver, element) ? spot : undefined;
}

/** Over bare text in a slot, the browser names the shadow host and not the element that holds the slot. */
function isOverSlottedText(receiver: Element, element: Element): boolean {
  return receiver.shadowRoot !== null && isInside(element, receiver) && element.querySelector("slot") !== null;
}
