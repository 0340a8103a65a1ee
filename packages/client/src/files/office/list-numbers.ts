// Word stores no list numbers. It counts as it lays out the page, and so does this.
import { inherited, type Styles } from "./styles.js";
import { child, children, isOn, setting, type Xml } from "./xml.js";

const LEVELS = 9;
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function roman(count: number): string {
  const [letters, worth] = ROMAN.find(([, value]) => value <= count) ?? [];
  return worth ? letters + roman(count - worth) : "";
}

/** The numerals of other scripts become digits. */
function spelled(count: number, format = "decimal"): string {
  if (format === "none" || format === "bullet") return "";
  if (format === "decimalZero") return String(count).padStart(2, "0");
  const [, letterCase, kind] = /^(upper|lower)(Letter|Roman)$/.exec(format) ?? [];
  if (!kind || !(count > 0 && count < 4000)) return String(count);
  const text =
    kind === "Roman" ? roman(count) : String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
  return letterCase === "upper" ? text.toUpperCase() : text;
}

/** Gives the number or dash of each paragraph that has one. It must be called for them in order. */
export function listNumbers(
  part: Xml | undefined,
  styles: Styles,
): (paragraph: Xml) => { depth: number; label: string } | undefined {
  const index = (name: string, id: string): Map<string | undefined, Xml> =>
    new Map(children(part, name).map((element) => [element.attributes[id], element]));
  const lists = index("num", "numId");
  const definitions = index("abstractNum", "abstractNumId");
  const definitionOf = (list: Xml | undefined): Xml | undefined => definitions.get(setting(list, "abstractNumId"));
  /** Lists with one definition count on from each other, unless one says where it starts. */
  const counters = new Map<Xml, (number | undefined)[]>();
  const restarted = new Set<Xml>();

  return (paragraph) => {
    const ofStyle = styles.ofParagraph(paragraph);
    const property = (name: string, sources = [paragraph, ...ofStyle]): string | undefined =>
      inherited(sources, "pPr", "numPr", name)?.attributes.val;
    const list = lists.get(property("numId") ?? "");
    const listStyle = setting(definitionOf(list), "numStyleLink");
    const definition = definitionOf(list && listStyle ? lists.get(property("numId", styles.byId(listStyle))) : list);
    if (!list || !definition) return undefined;

    const at = (parent: Xml, name: string, depth: number): Xml | undefined =>
      children(parent, name).find(({ attributes }) => Number(attributes.ilvl) === depth);
    const levelAt = (depth: number): Xml | undefined =>
      child(at(list, "lvlOverride", depth), "lvl") ?? at(definition, "lvl", depth);
    const startAt = (depth: number): number =>
      Number(setting(at(list, "lvlOverride", depth), "startOverride") ?? setting(levelAt(depth), "start") ?? 0);
    const tiedToStyle = children(definition, "lvl").find((level) =>
      ofStyle.some(({ attributes }) => attributes.styleId === setting(level, "pStyle")),
    );
    const depth = Math.max(0, Math.min(Number(property("ilvl") ?? tiedToStyle?.attributes.ilvl) || 0, LEVELS - 1));

    const counts = counters.get(definition) ?? [];
    counters.set(definition, counts);
    const restart = child(at(list, "lvlOverride", depth), "startOverride");
    if (restart && !restarted.has(restart)) {
      restarted.add(restart);
      counts[depth] = undefined;
    }
    for (let above = 0; above < depth; above++) counts[above] ??= startAt(above);
    counts[depth] = (counts[depth] ?? startAt(depth) - 1) + 1;
    for (let below = depth + 1; below < LEVELS; below++) {
      if (depth < Number(setting(levelAt(below), "lvlRestart") ?? below)) counts[below] = undefined;
    }

    const level = levelAt(depth);
    if (setting(level, "numFmt") === "bullet") return { depth, label: "-" };
    const label = (setting(level, "lvlText") ?? "").replace(/%([1-9])/g, (_, digit) =>
      spelled(
        counts[digit - 1] ?? startAt(digit - 1),
        isOn(child(level, "isLgl")) ? "decimal" : setting(levelAt(digit - 1), "numFmt"),
      ),
    );
    return label ? { depth, label } : undefined;
  };
}
