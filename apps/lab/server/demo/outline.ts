/** A control in `read_page`'s outline, or in what a step changed of it. */
export interface Control {
  ref: string;
  role: string;
  name: string;
  masked: boolean;
  /** If the outline was asked for positions. */
  box?: { x: number; y: number; width: number; height: number };
}

export interface Overlap {
  first: Control;
  second: Control;
  pixels: number;
}

const CONTROL =
  /^ *\[(\w+)\] (button|link|checkbox|radio|switch|combobox|textbox|spinbutton|input|field)\b(?: ("(?:[^"\\]|\\.)*"))?(.*)$/gm;
const POSITION = / @(-?\d+),(-?\d+) (\d+)x(\d+)$/;

export function controlsIn(outline: string): Control[] {
  return Array.from(outline.matchAll(CONTROL), ([, ref = "", role = "", name = '""', details = ""]) => {
    const [x, y = 0, width = 0, height = 0] = details.match(POSITION)?.slice(1).map(Number) ?? [];
    const box = x === undefined ? undefined : { x, y, width, height };
    return { ref, role, name: String(JSON.parse(name)), masked: details.startsWith(" [masked]"), box };
  });
}

/** The runs of text in an outline. */
export function textsIn(outline: string): string[] {
  return Array.from(outline.matchAll(/^ *\[\w+\] text ("(?:[^"\\]|\\.)*")/gm), ([, text = '""']) => JSON.parse(text));
}

/** Rounded positions can make neighbours touch by a pixel or two. */
const TOLERANCE = 2;

export function overlapsOf(controls: Control[]): Overlap[] {
  return controls.flatMap((first, at) =>
    controls.slice(at + 1).flatMap((second) => {
      const [a, b] = [first.box, second.box];
      if (!a || !b) return [];
      const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
      const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
      return across > TOLERANCE && down > TOLERANCE ? { first, second, pixels: across } : [];
    }),
  );
}

const FILLER = /^(where|how|what|can|the|this|that|these|find|and|for|show)$/;

function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).filter((word) => !FILLER.test(word));
}

/** The one whose name shares the most words with the question. */
export function bestMatch<Named extends { name: string }>(choices: Named[], question: string): Named | undefined {
  const asked = wordsOf(question);
  const score = ({ name }: Named): number => wordsOf(name).filter((word) => asked.includes(word)).length;
  return choices.filter((choice) => score(choice) > 0).sort((a, b) => score(b) - score(a))[0];
}
