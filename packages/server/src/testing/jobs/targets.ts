// References differ in each page load. So a recording holds what a reference stood for, in the outline's own words.
import { z } from "zod";
import { QUOTED, withFullRows } from "./full-rows.js";

export const targetSchema = z.strictObject({
  /** Its role and name, such as `link "Edit"`. */
  $element: z.string(),
  /** A cell of its row, or a name just before it. */
  near: z.string().optional(),
  /** Its place from 1, and their number, where words cannot tell several apart. */
  place: z.tuple([z.int().positive(), z.int().positive()]).optional(),
  /** How many newer outlines showed another element of this description. */
  passOver: z.int().positive().optional(),
});

export type RecordedTarget = z.infer<typeof targetSchema>;

interface Sighting {
  reference: string;
  element: string;
  /** Nearest first. */
  around: string[];
  isInRow: boolean;
}

// Quoted text is matched too, so that the page's own words cannot pose as an element.
const TOKEN = new RegExp(String.raw`\[([a-z]{2}\d+[a-z]*)\] ([a-z]+)( ${QUOTED})?|${QUOTED}`, "g");
const OUTLINE_LINE = /^ *\[[a-z]{2}\d+\] /;
const NAMES_BEFORE = 3;

/** The elements in a tool's result, which may be an outline or a list of changes. */
export function sightingsIn(text: string): Sighting[] {
  const sightings = new Map<string, Sighting>();
  let before: string[] = [];
  for (const line of withFullRows(text)
    .split("\n")
    .filter((each) => OUTLINE_LINE.test(each))) {
    const tokens = [...line.matchAll(TOKEN)];
    const isInRow = tokens[0]?.[2] === "row";
    const words = tokens.flatMap(([whole, reference, , name]) => {
      const quoted = reference ? name?.trim() : whole;
      return quoted ? quoted.slice(1, -1).split(" | ") : [];
    });
    for (const [, reference, role = "", name = ""] of tokens) {
      if (!reference || sightings.has(reference)) continue;
      const element = role === "row" ? role : role + name;
      const around = isInRow ? words.filter((word) => word && name !== ` "${word}"`) : before;
      sightings.set(reference, { reference, element, around, isInRow });
    }
    before = [...words.slice(0, 1), ...before].slice(0, NAMES_BEFORE);
  }
  return [...sightings.values()];
}

function fitting(outline: Sighting[], { $element, near }: RecordedTarget): Sighting[] {
  return outline.filter(({ element, around }) => element === $element && (near === undefined || around.includes(near)));
}

/** What fits in each outline, newest first. An outline that shows nothing new of it does not count. */
function candidates(outlines: Sighting[][], target: RecordedTarget): Sighting[][] {
  const seen = new Set<string>();
  return outlines.toReversed().flatMap((outline) => {
    const found = fitting(outline, target);
    const isNew = found.some(({ reference }) => !seen.has(reference));
    for (const { reference } of found) seen.add(reference);
    return isNew ? [found] : [];
  });
}

/** Undefined if no outline has this reference. */
export function describeReference(reference: string, outlines: Sighting[][]): RecordedTarget | undefined {
  const isIt = (each: Sighting): boolean => each.reference === reference;
  const outline = outlines.findLast((each) => each.some(isIt));
  const sighting = outline?.find(isIt);
  if (!outline || !sighting) return undefined;

  const { element: $element, around, isInRow } = sighting;
  const count = (near?: string): number => fitting(outline, { $element, near }).length;
  // Dates, ids and amounts are the likeliest to differ in the next run.
  const steadiest = around.toSorted((a, b) => Number(/\d/.test(a)) - Number(/\d/.test(b)));
  // A row's control keeps its row although it is the only one, or another record could take its place.
  const options = isInRow && around.length > 0 ? steadiest : [undefined, ...steadiest];
  const near = options.reduce((best, each) => (count(each) < count(best) ? each : best));

  const found = candidates(outlines, { $element, near });
  const passOver = found.findIndex((each) => each.some(isIt));
  const alike = found[passOver] ?? [];
  const place: RecordedTarget["place"] = alike.length > 1 ? [alike.findIndex(isIt) + 1, alike.length] : undefined;
  return { $element, near, place, passOver: passOver || undefined };
}

/** The reference in this run, or why there is none. It never guesses. */
export function findReference(
  target: RecordedTarget,
  outlines: Sighting[][],
): { reference: string } | { problem: string } {
  const { $element, near, place: [place, count] = [1, 1], passOver = 0 } = target;
  const alike = candidates(outlines, target)[passOver] ?? [];
  const found = alike[place - 1];
  if (found && alike.length === count) return { reference: found.reference };

  const wanted = near === undefined ? $element : `${$element} near "${near}"`;
  if (alike.length > 0) return { problem: `the page has ${alike.length} of ${wanted}, and the recording had ${count}` };
  const [role] = $element.split(" ");
  const others = (outlines.findLast((each) => each.length > 0) ?? []).map(({ element }) => element);
  const ofRole = [...new Set(others.filter((other) => other !== $element && other.startsWith(`${role} `)))];
  return {
    problem: `the page has no ${wanted}${ofRole.length > 0 ? `. It has ${ofRole.slice(0, 12).join(", ")}` : ""}`,
  };
}
