import type { SharedLine } from "../privacy/page-access.js";
import type { Line } from "./outline.js";

/** What is kept of a line that the model has. It holds no element, so a page that has gone can be collected. */
export type KnownLine = Pick<Line, "text" | "reference" | "role" | "depth">;

/**
 * What turns one outline into the next: each run of new, changed or moved lines after the line that it follows, then
 * what has gone. What has gone is named only by reference, since the person may have hidden its text in the meantime.
 */
export function differenceOf(before: KnownLine[], after: Line[]): SharedLine[] {
  const oldKeys = keysOf(before);
  const newKeys = keysOf(after);
  const oldText = new Map(oldKeys.map((key, index) => [key, before[index]?.text]));
  const remaining = new Set(newKeys);
  const kept = oldKeys.filter((key) => remaining.has(key));
  const oldPredecessor = new Map(kept.map((key, index) => [key, kept[index - 1]]));

  const changes: SharedLine[] = [];
  let predecessor: string | undefined;
  let isInRun = false;
  for (const [index, line] of after.entries()) {
    const key = newKeys[index] as string;
    const isInPlace = oldText.has(key) && oldPredecessor.get(key) === predecessor;
    if (oldText.has(key)) predecessor = key;
    const isSame = isInPlace && oldText.get(key) === line.text;
    if (!isSame && !isInPlace && !isInRun) {
      changes.push({ text: index === 0 ? "At the top:" : `After [${after[index - 1]?.reference}]:` });
    } else if (!isSame && !isInRun) changes.push({ text: "Changed:" });
    if (!isSame) changes.push(line);
    isInRun = !isSame;
  }

  const gone: string[] = [];
  let goneDepth = Infinity;
  for (const [index, { reference, role, depth }] of before.entries()) {
    const isGone = !remaining.has(oldKeys[index] as string);
    if (isGone && depth > goneDepth) continue;
    goneDepth = isGone ? depth : Infinity;
    if (isGone) gone.push(`[${reference}] ${role}`.trim());
  }
  return gone.length > 0 ? [...changes, { text: `No longer shown, with all they held: ${gone.join(", ")}` }] : changes;
}

/** One element can have several lines, such as the runs of text around a link. */
function keysOf(lines: KnownLine[]): string[] {
  const seen = new Map<string, number>();
  return lines.map(({ reference }) => {
    const count = (seen.get(reference) ?? 0) + 1;
    seen.set(reference, count);
    return `${reference} ${count}`;
  });
}
