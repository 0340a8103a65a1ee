// Listeners cannot be seen. These are the signs by which an element with no role shows that it can be used.
import { parentOf } from "../../dom/flat-tree.js";
import { INVITING_CURSOR, invitesOnHover } from "./cursor-rules.js";

/** React also sets `onclick` on the element that it renders into. */
const APP_CONTAINER = "body > [id]";
const DROP_ZONE = /drop[-_]?(zone|area)(\s|$)/i;
const DATED = "[data-date], [data-day], [data-time]";
const DATE_OR_TIME = /^(?:\d{4}-\d\d-(\d\d)(?:[T ]\d\d:\d\d)?|\d\d?:\d\d)/;
/** Elements that are one picture, on which a click means a place. */
const SURFACE = "canvas, .leaflet-container, .ol-viewport, .gm-style";

/** Whether the page tells people that they can click or drag this element, mostly by changing the cursor over it. */
export function isOffered(element: Element, cursor = getComputedStyle(element).cursor): boolean {
  if (element.getAttribute("draggable") === "true") return true;
  const isInviting = INVITING_CURSOR.test(cursor);
  const willInvite = cursor !== "not-allowed" && invitesOnHover(element);
  if (!isInviting && !willInvite) return false;
  const parent = parentOf(element);
  return (
    !parent || (isInviting && getComputedStyle(parent).cursor !== cursor) || (willInvite && !invitesOnHover(parent))
  );
}

/** React sets `onclick` wherever there is an `onClick`, and D3 lists its listeners on the element. */
export function hasClickHandler(element: Element): boolean {
  const { onclick, __on: listeners } = element as HTMLElement & { __on?: { type: string }[] };
  if (onclick) return !element.matches(APP_CONTAINER);
  return Array.isArray(listeners) && listeners.some(({ type }) => type === "click");
}

export function takesDrops(element: Element): boolean {
  if ((element as HTMLElement).ondrop) return true;
  if (DROP_ZONE.test(element.getAttribute("class") ?? "") || DROP_ZONE.test(element.id)) return true;
  const props = Object.keys(element).find((key) => key.startsWith("__reactProps"));
  if (props && Reflect.get(element, props)?.onDrop) return true;
  return (
    element.firstElementChild !== null &&
    element.matches(":has(> [type=file])") &&
    getComputedStyle(element).borderTopStyle === "dashed"
  );
}

/** The day or time that a calendar's cell stands for, or "". A list may note a date on its rows too, but not like this. */
export function dateOf(element: Element): string {
  if (!element.matches(DATED) || element.matches("tr, [role=row]")) return "";
  const { date, day, time } = (element as HTMLElement).dataset;
  const [when, dayOfMonth] = DATE_OR_TIME.exec([date ?? day, time].filter(Boolean).join(" ")) ?? [];
  if (!when) return "";
  const text = firstTextIn(element);
  if (!text) return when;
  const isAmongDays = [element.previousElementSibling, element.nextElementSibling].some((one) => one?.matches(DATED));
  return isAmongDays && Number(text.replace(/\D$/, "")) === Number(dayOfMonth) ? when : "";
}

function firstTextIn(element: Element): string {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const text = node.textContent?.trim();
    if (text) return text;
  }
  return "";
}

export function isSurface(element: Element): boolean {
  return element.matches(SURFACE);
}
