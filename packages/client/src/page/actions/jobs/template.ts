// `{{column}}` in a step. A row's text is put in once, and never read as anything but text.
import type { Step } from "../plan.js";

const COLUMN = /\{\{\s*([^{}\s][^{}]*)\}\}/g;

export function columnsIn(text = ""): string[] {
  return [...text.matchAll(COLUMN)].map(([, column]) => (column as string).trimEnd());
}

export function withCells(text: string, cellOf: (column: string) => string): string {
  return text.replace(COLUMN, (_, column) => cellOf(column.trimEnd()));
}

/** Whether a row's text says which element is meant. */
export function isTargetFromRow({ name, in: place }: Pick<Step, "name" | "in">): boolean {
  return columnsIn(name).length + columnsIn(place).length > 0;
}
