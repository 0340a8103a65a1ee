// Date and time fields that are a row of spin buttons. Their ranges say which is the year, the month or the hour.

import { closest } from "../../../../dom/flat-tree.js";
import { pause } from "../../../activity/clock.js";
import { SECTION, sectionsOf } from "../../fields.js";
import { focus } from "../../input/events.js";
import { pressKey } from "../../input/keyboard.js";
import { StepFailure } from "../../step-context.js";
import type { Filler } from "./filler.js";

type Unit = "year" | "month" | "day" | "hour" | "minute" | "second" | "period";

const ISO =
  /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?)?[T ]?(?:(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;

function unitsOf(sections: Element[]): Unit[] {
  const most = sections.map((section) => Number(section.getAttribute("aria-valuemax")));
  const isMinutes = (at: number): boolean => most[at] === 59;
  return most.map((max, at) => {
    if (max > 59) return "year";
    if (max === 59) return isMinutes(at - 1) ? "second" : "minute";
    if (max >= 28) return "day";
    if (isMinutes(at + 1)) return "hour";
    const isPeriod = most.includes(59) && (max < 11 || sections[at]?.getAttribute("aria-valuemin") === "0");
    return isPeriod ? "period" : "month";
  });
}

/** What to type in each section: from an ISO date or time, or else from the value's parts in the field's own order. */
export function datePartsFor(sections: Element[], value: string): string[] {
  if (!value) return sections.map(() => "");
  const iso = sections.length > 1 ? ISO.exec(value)?.groups : undefined;
  const units = unitsOf(sections);
  const hour = Number(iso?.hour);
  const twelveHour = iso?.hour &&
    units.includes("period") && { hour: `${hour % 12 || 12}`, period: hour < 12 ? "AM" : "PM" };
  const named: Record<string, string | undefined> = { ...iso, ...twelveHour };
  const parts = iso ? units.map((unit) => named[unit]) : (value.match(/\d+|\p{L}+/gu) ?? []);
  if (parts.length === sections.length && parts.every((part) => part !== undefined)) return parts;
  throw new StepFailure(`The field takes ${units.join(", ")}. Write a date as 2030-12-31 and a time as 14:30.`);
}

function readSections(sections: Element[]): string[] {
  const units = unitsOf(sections);
  const shown = sections.map((section, at) => {
    const text = section.textContent?.replace(/[^\p{L}\d]/gu, "") ?? "";
    // A month may be shown by its name. An empty section shows a placeholder, and may still state a number.
    if (/^\d+$/.test(text) || (units[at] === "period" && /^[AP]M$/i.test(text))) return text;
    const isEmpty = !text || /^(.)\1+$/i.test(text);
    return isEmpty ? "" : (section.getAttribute("aria-valuenow") ?? "");
  });
  // The placeholder of AM or PM is "AM".
  return shown.some((text, at) => text && units[at] !== "period")
    ? shown
    : shown.map((text) => (sections.length > 1 ? "" : text));
}

function isSamePart(a: string, b: string): boolean {
  const plain = (part: string): string => part.replace(/^0+(?=\d)/, "").toLowerCase();
  return plain(a) === plain(b);
}

async function typeSections(sections: Element[], parts: string[], signal: AbortSignal): Promise<void> {
  const units = unitsOf(sections);
  // The year and the month decide how many days there are.
  const order = [...sections.keys()].sort((a, b) => Number(units[a] === "day") - Number(units[b] === "day"));
  for (const at of order) {
    const [section, part = ""] = [sections[at] as Element, parts[at]];
    focus(section);
    await pause(0, signal);
    const digits = sections.length > 1 ? part.padStart(2, "0") : part;
    const keys = !part ? Array(4).fill("Backspace") : /\d/.test(part) ? [...digits] : [part.charAt(0)];
    for (const key of keys) {
      if (!part && !readSections(sections)[at]) break;
      section.ownerDocument.getSelection()?.selectAllChildren(section);
      pressKey(section, key);
      await pause(0, signal);
    }
  }
}

export function dateFieldAround(section: Element): Element | undefined {
  return closest(section, (at) => sectionsOf(at).length > 0);
}

export function sectionFiller(field: Element, value: string): Filler {
  // A whole date that is meant for one section is meant for its field.
  const group = /\d\D+\d/.test(value) ? dateFieldAround(field) : undefined;
  const sections = (): Element[] => ((group ?? field).matches(SECTION) ? [field] : sectionsOf(group ?? field));
  const partsFor = (text: string): string[] => datePartsFor(sections(), text);
  partsFor(value);
  const read = (): string => readSections(sections()).join(" ").trim();
  return {
    read,
    shows(text) {
      const shown = readSections(sections());
      return partsFor(text).every((part, at) => isSamePart(shown[at] ?? "", part));
    },
    writers: [(text, { signal }) => typeSections(sections(), partsFor(text), signal)],
  };
}
