// The rows of a list mostly repeat their controls. Those are written once, above the rows.
import { groupBy } from "../dom/group-by.js";
import type { SharedLine } from "../privacy/question.js";
import { CELL_BREAK, QUOTED, quotedIn } from "./describe-element.js";
import { addAlias } from "./references.js";

/** For fewer, the line that explains them is longer than what it saves. */
const MIN_ROWS = 5;
/** In a control's name, it stands for one of the row's texts: "Select Ada Lin" and "Select Bo Chen" are one control. */
const PLACE = /\{(\d+)\}/g;
/** A shorter text, such as "1", is in many a name by chance. */
const MIN_TEXT = 3;

/** A run of plain cells, or an element that has a reference. */
export interface RowPart {
  /** Without the reference. */
  words: string;
  reference?: string;
  /** It is a button, link, checkbox or the like, and so no value. */
  isPressed?: boolean;
}

/** A line that is a whole row. */
export interface RowLine extends SharedLine {
  reference: string;
  depth: number;
  /** What follows the role. A row with a state of its own, such as `selected`, gives none and stays as it is. */
  parts: RowPart[];
}

interface Row {
  line: RowLine;
  texts: string[];
  /** What is left of its parts, and those that are written above. */
  kept: RowPart[];
  cut: RowPart[];
}

/** A control keeps its letters, so that a reference which the model holds never comes to mean another control. */
const letters = new Map<string, string>();

function lettersFor(words: string): string {
  const spell = (at: number): string => (at < 0 ? "" : spell(Math.floor(at / 26) - 1) + (10 + (at % 26)).toString(36));
  if (!letters.has(words)) letters.set(words, spell(letters.size));
  return letters.get(words) as string;
}

export function textOfParts(parts: RowPart[]): string[] {
  return parts.map(({ reference, words }) => (reference ? `[${reference}] ${words}` : words));
}

/** The lines as the model gets them. */
export function withShortRows(lines: (SharedLine | RowLine)[]): SharedLine[] {
  const result: SharedLine[] = [];
  let run: RowLine[] = [];
  for (const line of lines) {
    if (!("parts" in line) || line.depth !== run[0]?.depth) {
      result.push(...shortened(run));
      run = [];
    }
    if ("parts" in line) run.push(line);
    else result.push(line);
  }
  return [...result, ...shortened(run)];
}

/** The cells and links, as they are written between quotes. */
function textsOf(parts: RowPart[]): string[] {
  return parts.flatMap(({ words }) => /^(?:link )?"((?:[^"\\]|\\.)*)"/.exec(words)?.[1]?.split(CELL_BREAK) ?? []);
}

/** What a control has in common with those of other rows. */
function formOf({ words }: RowPart, texts: string[]): string {
  const longestFirst = texts.filter(({ length }) => length >= MIN_TEXT).sort((a, b) => b.length - a.length);
  return words.replace(QUOTED, (quoted) => {
    const name = quoted.slice(1, -1);
    if (name.includes("\\")) return quoted;
    const inName = longestFirst.filter((text) => text !== name);
    return `"${inName.reduce((form, text) => form.replace(text, `{${texts.indexOf(text) + 1}}`), name)}"`;
  });
}

function shortened(lines: RowLine[]): SharedLine[] {
  let rows = lines.map((line): Row => ({ line, texts: textsOf(line.parts), kept: line.parts, cut: [] }));
  let forms: string[] = [];

  /** Only controls at an end of the row are cut, so that its cells stay in their columns. */
  function cutCommon(end: 0 | -1): void {
    for (;;) {
      const byForm = groupBy(rows, ({ kept, texts }) => {
        const part = kept.at(end);
        return kept.length > 1 && part?.isPressed ? formOf(part, texts) : "";
      });
      const common = [...byForm].find(
        ([form, { length }]) => form && !forms.includes(form) && length >= MIN_ROWS && length > rows.length / 2,
      );
      if (!common) return;
      forms.push(common[0]);
      rows = common[1].map(({ kept, cut, ...row }) => ({
        ...row,
        kept: kept.toSpliced(end, 1),
        cut: [...cut, kept.at(end) as RowPart],
      }));
    }
  }

  cutCommon(0);
  const leading = forms.length;
  cutCommon(-1);
  // The model counts only the texts that are left in the row.
  const cutLinks = forms.slice(0, leading).filter((form) => form.startsWith('link "')).length;
  forms = forms.map((form) => form.replace(PLACE, (_, place) => `{${place - cutLinks}}`));
  rows = rows.filter(({ kept, cut }) => {
    const texts = textsOf(kept);
    return forms.every((form, at) => form.replace(PLACE, (_, place) => texts[place - 1] ?? "") === cut[at]?.words);
  });
  const [top] = rows;
  if (!top || forms.length === 0) return lines;

  const indent = "  ".repeat(top.line.depth);
  const listed = (some: string[]): string[] => some.map((form) => `[ROW${lettersFor(form)}] ${form}`);
  const whole = [...listed(forms.slice(0, leading)), "…", ...listed(forms.slice(leading).reverse())].join(" ");
  const example = top.line.reference + lettersFor(forms[0] as string);
  const places = whole.match(PLACE) ? " {n} is its nth text." : "";
  const notes = `ROW is the row's reference, as in ${example}.${places}`;
  const heading = {
    text: `${indent}Each row+ below also has: ${whole}. ${notes}`,
    shown: shownIn(whole)?.replace(PLACE, "…"),
  };

  const short = new Map<RowLine, SharedLine[]>();
  for (const { line, kept, cut } of rows) {
    for (const [at, form] of forms.entries()) addAlias(line.reference + lettersFor(form), cut[at]?.reference as string);
    const words = textOfParts(kept).join(" ");
    const own = { ...line, text: `${indent}[${line.reference}] row+ ${words}`, shown: shownIn(words) ?? line.shown };
    short.set(line, line === top.line ? [heading, own] : [own]);
  }
  return lines.flatMap((line) => short.get(line) ?? line);
}

function shownIn(words: string): string | undefined {
  return quotedIn(words)?.join(" · ").replaceAll(CELL_BREAK, " · ");
}
