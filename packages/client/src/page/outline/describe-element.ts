import { computeAccessibleName, getRole, isDisabled } from "dom-accessibility-api";
import type { Masks } from "../privacy/masks.js";

const MAX_VALUE = 300;
const STATES = ["checked", "selected", "expanded", "pressed", "current", "invalid", "required", "busy"];
const UNNAMED_ROLES: Record<string, string> = { canvas: "canvas", video: "video", iframe: "frame", meter: "meter" };
const NOT_DISPLAYED = { getPropertyValue: () => "none" } as unknown as CSSStyleDeclaration;

export function roleOf(element: Element): string | undefined {
  if (element.matches("[contenteditable]:read-write:not([role])")) return "textbox";
  const fallback = element.localName === "input" ? "input" : UNNAMED_ROLES[element.localName];
  return getRole(element) ?? fallback ?? (element.matches("svg:has(> title), svg[aria-label]") ? "img" : undefined);
}

/** Page text stays one quoted string on one line, so that it cannot pose as part of the outline. */
export function quote(text: string, limit = MAX_VALUE): string {
  const flat = text.replace(/\s+/g, " ").trim();
  return JSON.stringify(flat.length > limit ? `${flat.slice(0, limit)}…` : flat);
}

/** The accessible name, or nothing if working it out comes near anything masked. */
export function nameOf(element: Element, masks: Masks): string {
  let isTainted = false;
  const name = computeAccessibleName(element, {
    computedStyleSupportsPseudoElements: false,
    // The library asks for the style of every element that it reads, except hidden ones named by `aria-labelledby`.
    getComputedStyle(consulted) {
      const scope = consulted.getRootNode() as Document;
      const ids = consulted.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
      const sources = [consulted, ...ids.flatMap((id) => scope.getElementById(id) ?? [])];
      isTainted ||= sources.some(masks.touches);
      return isTainted ? NOT_DISPLAYED : getComputedStyle(consulted);
    },
  });
  return isTainted ? "" : name;
}

/** The value and states of an element that is not masked. */
export function detailsOf(element: Element, role: string, masks: Masks): string[] {
  const field = element as HTMLInputElement;
  const value = currentValue(element, role, masks);
  const states = STATES.flatMap((state) => {
    const stated = element.getAttribute(`aria-${state}`);
    if (stated === "false") return state === "expanded" ? "collapsed" : [];
    return stated ? (stated === "mixed" ? stated : state) : [];
  });
  if (field.checked === true) states.push("checked");
  if (field.indeterminate === true) states.push("mixed");
  if (element.matches("details[open] > summary")) states.push("expanded");
  if (isDisabled(element) || element.matches(":disabled")) states.push("disabled");
  if (value) return [`value=${quote(value)}`, ...new Set(states)];
  return [...(field.placeholder ? [`placeholder=${quote(String(field.placeholder))}`] : []), ...new Set(states)];
}

function currentValue(element: Element, role: string, masks: Masks): string | null {
  if (element.localName === "select") {
    const chosen = [...(element as HTMLSelectElement).selectedOptions];
    return chosen.map((option) => option.label).join(", ");
  }
  if (masks.touches(element) || /button|checkbox|radio|switch/.test(role)) return null;
  if (element.matches("input[type=file]")) return null;
  if (element.matches("input, textarea, progress, meter")) return String((element as HTMLInputElement).value);
  return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow");
}
