import type { SharedLine } from "../privacy/question.js";
import type { Line } from "./outline.js";

/** What is kept of a line that the model has. It holds no element, so a page that has gone can be collected. */
export type KnownLine = Pick<Line, "text" | "reference" | "role" | "depth">;

/**
 * What turns one outline into the next: what has gone, then each run of new, changed or moved lines. What has gone is
 * named only by its reference, since the person may have hidden its text in the meantime.
 */
export function differenceOf(before: KnownLine[], after: Line[]): SharedLine[] {
  const newKeys = keysOf(after);
  const { gone, kept } = sortOut(before, new Set(newKeys));
  const changes: SharedLine[] =
    gone.length > 0 ? [{ text: `No longer shown, with all they held: ${gone.join(", ")}` }] : [];

  let predecessor: string | undefined;
  let isInRun = false;
  for (const [index, line] of after.entries()) {
    const key = newKeys[index] as string;
    const old = kept.get(key);
    const isInPlace = old !== undefined && old.predecessor === predecessor;
    const isSame = isInPlace && old.text === line.text;
    if (!isSame) {
      const place = index === 0 ? "At the top:" : `After [${after[index - 1]?.reference}]:`;
      if (!isInRun) changes.push({ text: isInPlace ? "Changed:" : place });
      changes.push(line);
    }
    if (old) predecessor = key;
    isInRun = !isSame;
  }
  return changes;
}

/** Parts the old lines into the outermost ones that have gone, and those that stay, each with the one before it. */
function sortOut(
  before: KnownLine[],
  remaining: Set<string>,
): { gone: string[]; kept: Map<string, { text: string; predecessor?: string }> } {
  const keys = keysOf(before);
  const gone: string[] = [];
  const kept = new Map<string, { text: string; predecessor?: string }>();
  let goneDepth = Infinity;
  let predecessor: string | undefined;
  for (const [index, { text, reference, role, depth }] of before.entries()) {
    if (depth > goneDepth) continue;
    const key = keys[index] as string;
    goneDepth = remaining.has(key) ? Infinity : depth;
    if (remaining.has(key)) {
      kept.set(key, { text, predecessor });
      predecessor = key;
    } else gone.push(`[${reference}] ${role}`.trim());
  }
  return { gone, kept };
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
