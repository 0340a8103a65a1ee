// An outline writes the controls that its rows share once, above them. This puts them back into each row.

export const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const UNQUOTED = `(?:${QUOTED}|[^"…])*`;
const SHARED = new RegExp(String.raw`^ *Each row\+ below also has: (${UNQUOTED})…(${UNQUOTED})\. ROW is `);
const SHORT_ROW = /^( *\[(\w+)\] row)\+ (.*)$/s;
/** Quoted text is matched too, so that the page's own words are never taken for the outline's. */
const PLACE = new RegExp(String.raw`\[ROW|${QUOTED}`, "g");
const TEXT = new RegExp(String.raw`(\] [a-z]+ |=)?(${QUOTED})`, "g");

/** The cells and links. */
function textsIn(row: string): string[] {
  const found = [...row.matchAll(TEXT)].filter(([, before]) => !before || before === "] link ");
  return found.flatMap(([, , quoted = ""]) => quoted.slice(1, -1).split(" | "));
}

export function withFullRows(outline: string): string {
  let [leading, trailing] = ["", ""];
  const lines = outline.split("\n").flatMap((line) => {
    const shared = SHARED.exec(line);
    if (shared) {
      [, leading = "", trailing = ""] = shared;
      return [];
    }
    const [, start, reference, rest = ""] = SHORT_ROW.exec(line) ?? [];
    if (!start) return line;
    const named = (name: string): string => name.replace(/\{(\d+)\}/g, (_, place) => textsIn(rest)[place - 1] ?? "");
    const filled = (controls: string): string =>
      controls.replace(PLACE, (one) => (one === "[ROW" ? `[${reference}` : named(one)));
    return `${start} ${filled(leading)}${rest}${filled(trailing)}`;
  });
  return lines.join("\n");
}
