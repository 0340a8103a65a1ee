// The kind of place where a row's text found its target. It must be the same for each row, so that a customer who is
// called "Delete all", or a city with a customer's name, cannot lead a step elsewhere.
import { closest, parentOf, queryScopes } from "../../../dom/flat-tree.js";
import { HEADER_ROW } from "../../outline/columns.js";
import { textOf } from "../../outline/describe-element.js";
import { roleOf } from "../../outline/roles.js";
import type { Masks } from "../../privacy/masks.js";
import type { Target } from "../targets/find-target.js";
import { ROW } from "../targets/rows.js";

const LIST =
  "table, ul, ol, [role=table], [role=grid], [role=treegrid], [role=list], [role=listbox], [role=menu], [role=tree]";
/** How far up a target's ancestors tell its place, if it is in no list. */
const MAX_LEVELS = 6;

/** Without digits and signs, which count the rows or show the sort order. */
function nameOfList(list: Element, masks: Masks): string {
  const header = list.querySelector(HEADER_ROW);
  const words = `${list.localName} ${list.getAttribute("aria-label") ?? ""} ${header ? textOf(header, masks) : ""}`;
  return words.replace(/\P{L}+/gu, " ").slice(0, 300);
}

function wayTo(element: Element, masks: Masks): unknown[] {
  const row = closest(element, ROW);
  const list = closest(parentOf(row ?? element) ?? element, LIST);
  const way: unknown[] = [];
  let isInRow = row !== undefined;
  for (
    let at: Element | undefined = element;
    at && at !== list && (list || way.length < MAX_LEVELS);
    at = parentOf(at)
  ) {
    if (at === row) isInRow = false;
    const { localName } = at;
    const peers = isInRow ? [...(at.parentElement?.children ?? [])].filter((one) => one.localName === localName) : [];
    way.push(isInRow ? `${localName} ${peers.indexOf(at)}` : localName);
  }
  if (!list) return way;
  const name = nameOfList(list, masks);
  const alike = queryScopes(masks.scopes, list.localName).filter(
    (one) =>
      one.matches(LIST) && !masks.hides(one) && !one.parentElement?.closest(ROW) && nameOfList(one, masks) === name,
  );
  return [...way, name, alike.indexOf(list)];
}

export function placeOf({ element, holder }: Target, masks: Masks): string {
  return JSON.stringify([roleOf(element), wayTo(element, masks), holder && wayTo(holder, masks)]);
}
