import { boxOf } from "../dom/geometry.js";
import type { Masks } from "../privacy/masks.js";
import { textOf } from "./drawn-text.js";

export const HEADER_ROW = "thead > tr, tr:has(> th):not(:has(> td)), [role=row]:has([role=columnheader])";

/** The heading that is drawn above an element of a table. That holds also where cells span columns. */
export function columnOf(element: Element, masks: Masks): string {
  const table = element.closest("table, [role=table], [role=grid], [role=treegrid]");
  const top = (table as HTMLTableElement | null)?.tHead?.lastElementChild ?? table?.querySelector(HEADER_ROW);
  if (!top || top.contains(element)) return "";
  const { x, width } = boxOf(element);
  const heading = [...top.querySelectorAll("th, td, [role=columnheader]")].find((cell) => {
    const box = boxOf(cell);
    return box.x <= x + width / 2 && x + width / 2 < box.x + box.width;
  });
  return heading ? textOf(heading, masks) : "";
}
