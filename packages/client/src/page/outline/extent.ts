import { boxOf } from "../dom/geometry.js";
import { hasSize } from "./visibility-tests.js";

/** A longer list is surely not all in view, and measuring each of its rows would be slow. */
const MAX_MEASURED = 200;

/**
 * How many rows or options a table or list has in all, by its own account if it draws only some. Those that no
 * scrolling would bring into view do not count, such as a header that is kept for screen readers.
 */
export function totalOf(element: Element, role: string): number {
  const isList = role === "listbox";
  const stated = isList
    ? element.querySelector("[aria-setsize]")?.getAttribute("aria-setsize")
    : element.getAttribute("aria-rowcount");
  const drawn = (element as HTMLTableElement).rows ?? element.querySelectorAll(isList ? "[role=option]" : "[role=row]");
  if (Number(stated) > drawn.length || drawn.length > MAX_MEASURED) return Math.max(Number(stated) || 0, drawn.length);
  return [...drawn].filter(canBeSeen).length;
}

function canBeSeen(row: Element): boolean {
  if (getComputedStyle(row).visibility !== "visible") return false;
  // A virtual grid places a row's cells in a box that has no size of its own.
  const isDrawn = [row, row.firstElementChild].some((part) => part && hasSize(boxOf(part)));
  const holder = row.parentElement;
  const isTuckedAway = holder && getComputedStyle(holder).overflow !== "visible" && !hasSize(boxOf(holder));
  return isDrawn && !isTuckedAway;
}
