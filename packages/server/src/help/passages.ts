const PASSAGE_CHARACTERS = 900;

/** The text in pieces, each of which ends with a line, a sentence or a word where it can. */
export function passagesOf(text: string): string[] {
  const passages: string[] = [];
  for (let start = 0; start < text.length; ) {
    const window = text.slice(start, start + PASSAGE_CHARACTERS);
    const breaks = ["\n\n", "\n", ". ", "。", " "].map((mark) => window.lastIndexOf(mark) + mark.length);
    const isLast = start + window.length === text.length;
    const whole = window.replace(/[\ud800-\udbff]$/, "").length;
    const end = isLast ? window.length : (breaks.find((at) => at > PASSAGE_CHARACTERS / 2) ?? whole);
    passages.push(window.slice(0, end).trim());
    start += end;
  }
  return passages.filter(Boolean);
}
