import { isDisabled } from "dom-accessibility-api";
import { labelsOf } from "../dom/labels.js";
import { addPart } from "../dom/overlay.js";
import type { Masks } from "../privacy/masks.js";
import { CELL_BREAK, flatten, MASKED, quote, quoteExactly, textOf } from "./describe-element.js";
import { controlBehind, ENTRY, FIELD, GRAPHIC, looksClickable } from "./roles.js";
import { dateOf, takesDrops } from "./signs.js";

const SHORT_VALUE = 300;
const MAX_IN_VIEW = 1500;
const MAX_OPTIONS = 12;
const STATES = ["checked", "selected", "expanded", "pressed", "current", "invalid", "required", "readonly", "busy"];
const TEXT_LAYOUT = /^(font|line-height|letter-spacing|word-|white-space|text-wrap|overflow-wrap|tab-size|padding)/;

/** The value and states of an element that is not masked. */
export function detailsOf(shown: Element, role: string, masks: Masks): string[] {
  const element = controlBehind(shown) ?? shown;
  if (masks.hides(element)) return [];
  const details = [...valueDetails(element, role, masks), ...new Set(statesOf(element)), ...usesOf(shown, role)];
  return details.map((detail) => (masks.tellsSecret(detail) ? detail.replace(/=".*/, `=${MASKED}`) : detail));
}

/** What a role leaves unsaid of how the element is used. */
function usesOf(element: Element, role: string): string[] {
  const date = dateOf(element);
  if (date) return [`date=${quote(date)}`];
  if (role === "canvas") return looksClickable(element) ? ["takes clicks"] : [];
  return /^(clickable|button|form|region|group)$/.test(role) && takesDrops(element) ? ["takes drops"] : [];
}

function statesOf(element: Element): string[] {
  const states = STATES.flatMap((state) => {
    const stated = element.getAttribute(`aria-${state}`);
    if (stated === "false") return state === "expanded" ? "collapsed" : [];
    return stated ? (stated === "mixed" ? stated : state) : [];
  });
  const order = element.getAttribute("aria-sort");
  if (order === "ascending" || order === "descending") states.push(order);
  if (element.matches("details[open] > summary")) states.push("expanded");
  if (element.matches("[draggable=true]:not(a, img)")) states.push("draggable");
  if (element.matches(FIELD)) {
    const field = element as HTMLInputElement;
    if (field.checked) states.push("checked");
    if (field.multiple) states.push("multiple");
    if (field.indeterminate) states.push("mixed");
    if (field.required || labelsOf(field).some(endsWithAsterisk)) states.push("required");
    // A list that cannot be typed in can still be chosen from.
    if (field.readOnly && field.role !== "combobox") states.push("readonly");
    // An empty required field is not at fault until the person has tried to submit it.
    const isRefused = field.matches(":user-invalid") || (field.matches(":invalid") && !field.validity.valueMissing);
    if (isRefused) states.push("invalid", `error=${quote(field.validationMessage)}`);
  }
  if (isDisabled(element) || element.matches(":disabled")) states.push("disabled");
  return states;
}

function endsWithAsterisk({ textContent }: Element): boolean {
  return /\*\s*$/.test(textContent ?? "");
}

function valueDetails(element: Element, role: string, masks: Masks): string[] {
  if (element.localName === "select") return listDetails(element as HTMLSelectElement, masks);
  if (masks.touches(element)) return [];
  const { type } = element as HTMLInputElement;
  if (type === "file" && element.localName === "input") return ["type=file"];
  if (!ENTRY.test(role) && !GRAPHIC.test(role)) return [];
  const kind = role === "input" && element.localName === "input" ? [`type=${type}`] : [];
  const current = currentValue(element, role, masks);
  // A secret is still one when a line break runs through it.
  if (current && masks.tellsSecret(flatten(current))) return [`value=${MASKED}`];
  if (current && current.length > SHORT_VALUE) {
    if (element.localName === "textarea") return longValue(element as HTMLTextAreaElement);
    return [`value=${quoteExactly(`${current.slice(0, SHORT_VALUE)}…`)}`, restNote(current)];
  }
  if (current) return [...kind, `value=${quoteExactly(current)}`];
  const placeholder = element.getAttribute("placeholder");
  return placeholder ? [...kind, `placeholder=${quote(placeholder)}`] : kind;
}

function currentValue(element: Element, role: string, masks: Masks): string | null {
  if (element.matches("progress:indeterminate")) return null;
  if (element.matches("input, textarea, progress, meter")) return String((element as HTMLInputElement).value);
  if (role === "combobox") return textOf(element, masks);
  return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow");
}

function listDetails(list: HTMLSelectElement, masks: Masks): string[] {
  const chosen = [...list.selectedOptions].map((option) => option.label).join(", ");
  const offered = [...list.options].filter((option) => option.label && !option.hidden && !masks.touches(option));
  const labels = offered.slice(0, MAX_OPTIONS).map((option) => option.label);
  return [
    chosen && `value=${quote(chosen)}`,
    labels.length > 0 && `options=${quote(labels.join(CELL_BREAK))}`,
    offered.length > MAX_OPTIONS && `(${offered.length} in all)`,
  ].filter((detail) => typeof detail === "string" && detail !== "") as string[];
}

function restNote(value: string): string {
  return `(part of ${value.length} characters; read_page with this ref gives all)`;
}

function longValue(field: HTMLTextAreaElement): string[] {
  const { value } = field;
  const [start, visibleEnd] = field.scrollHeight > field.clientHeight ? rangeInView(field) : [0, value.length];
  const end = Math.min(visibleEnd, start + MAX_IN_VIEW);
  const part = `${start > 0 ? "…" : ""}${value.slice(start, end)}${end < value.length ? "…" : ""}`;
  return [`value=${quoteExactly(part)}`, ...(end - start < value.length ? [restNote(value)] : [])];
}

/** The text in a field cannot be measured, so an unseen copy of it is. */
function rangeInView(field: HTMLTextAreaElement): [number, number] {
  const copy = addPart(field.ownerDocument.body, "position:fixed;top:0;visibility:hidden;box-sizing:border-box");
  copy.dataset.sightline = "measure";
  const style = getComputedStyle(field);
  for (const name of style) if (TEXT_LAYOUT.test(name)) copy.style.setProperty(name, style.getPropertyValue(name));
  copy.style.width = `${field.clientWidth}px`;
  const text = copy.appendChild(new Text(field.value));
  const { top } = copy.getBoundingClientRect();
  const range = new Range();

  function firstBelow(y: number): number {
    let [low, high] = [0, text.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      range.setStart(text, middle);
      range.setEnd(text, middle + 1);
      const box = range.getBoundingClientRect();
      if (box.top + box.height / 2 - top < y) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  const inView: [number, number] = [firstBelow(field.scrollTop), firstBelow(field.scrollTop + field.clientHeight)];
  copy.remove();
  return inView;
}

/** How much of a scrolling box shows, along each axis that has more. */
export function scrollDetails(element: Element, verb = "scrolls"): string[] {
  const { scrollTop, scrollLeft, clientHeight, clientWidth, scrollHeight, scrollWidth } = element;
  function part(direction: string, offset: number, length: number, total: number): string[] {
    if (total <= length + 4) return [];
    const from = Math.floor((100 * offset) / total);
    const to = Math.min(100, Math.ceil((100 * (offset + length)) / total));
    return [`${verb}${direction} (${from}-${to}% in view)`];
  }
  return [
    ...part("", Math.abs(scrollTop), clientHeight, scrollHeight),
    ...part(" sideways", Math.abs(scrollLeft), clientWidth, scrollWidth),
  ];
}
