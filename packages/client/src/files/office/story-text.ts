// Word calls each flow of text a story: the body, a footnote, a header.
import { hex } from "dingbat-to-unicode";
import type { Link } from "./archive.js";
import { runBlendsIn, shaded } from "./colours.js";
import { equationText } from "./equation-text.js";
import type { listNumbers } from "./list-numbers.js";
import { inherited, type Styles } from "./styles.js";
import type { Spend } from "./text-budget.js";
import { child, children, descendants, isOn, isTrue, setting, type Xml } from "./xml.js";

/** What the stories of one document share. */
export interface Story {
  styles: Styles;
  spend: Spend;
  pageColour: string | undefined;
  numberOf: ReturnType<typeof listNumbers>;
  noteMark(kind: string, id: string | undefined): string;
}

const HIDDEN = "[hidden text left out]";
/** Word's own limit. */
const MAX_COLUMNS = 63;

export function oneLine(text: string): string {
  return text.trim().replaceAll("\n", " ");
}

export function storyWriter(story: Story, links: Link[]): (element: Xml) => string {
  const { styles, spend, numberOf, noteMark } = story;
  const targets = new Map(links.map(({ id, target }) => [id, target]));
  /** The fields that are open. Each is an instruction, and then the result that is shown. */
  const fields: { instruction: string; isShown: boolean }[] = [];
  let paragraphStyles: Xml[] = [];
  let tableStyles: Xml[] = [];
  /** The colour behind the text, if that is sure. */
  let backdrop = story.pageColour;

  const all = (parent: Xml | undefined): string => parent?.children.map(write).join("") ?? "";
  const charged = (text: string): string => {
    spend(text.length);
    return text;
  };

  function allOn(colour: string | undefined, parent: Xml): string {
    const outer = backdrop;
    backdrop = colour;
    const text = all(parent);
    backdrop = outer;
    return text;
  }

  function write(element: Xml): string {
    const { name, attributes } = element;
    switch (name) {
      case "p":
        return paragraph(element);
      case "r":
        return run(element);
      case "tbl":
        return table(element);
      case "t":
        return fields.at(-1)?.isShown === false || fields[0]?.isShown === false ? "" : charged(element.text);
      case "tab":
      case "ptab":
        return "\t";
      case "br":
      case "cr":
        return "\n";
      case "noBreakHyphen":
        return "-";
      case "sym":
        return hex(attributes.font ?? "", (attributes.char ?? "").replace(/^F0/i, ""))?.string ?? "[symbol]";
      case "hyperlink": {
        const [text, address] = [all(element), targets.get(attributes.id ?? "")];
        return address && text && !text.includes(HIDDEN) ? `[${text}](${charged(address)})` : text;
      }
      case "fldSimple":
        return all(element) || `[field: ${attributes.instr?.trim()}]`;
      case "fldChar":
        return fieldMark(element);
      case "instrText": {
        const field = fields.at(-1);
        if (field) field.instruction += element.text;
        return "";
      }
      case "footnoteReference":
      case "endnoteReference":
        return noteMark(name.replace("Reference", ""), attributes.id);
      case "oMath":
        return `[equation: ${equationText(element, run)}]`;
      case "drawing":
      case "pict":
      case "object":
        return figure(element);
      case "altChunk":
        return "[embedded document left out]\n";
      case "AlternateContent":
        return all(child(element, "Choice")) || all(child(element, "Fallback"));
      // Tracked changes count as accepted. `rt` is a phonetic guide.
      case "del":
      case "moveFrom":
      case "rt":
        return "";
      default:
        return name.endsWith("Pr") ? "" : all(element);
    }
  }

  function formatOf(owner: Xml | undefined, name: string): Xml | undefined {
    const ofRun = styles.byId(setting(owner, "rPr", "rStyle"));
    // A run in an equation has two sets of properties.
    const own = children(owner, "rPr")
      .map((properties) => child(properties, name))
      .find(Boolean);
    return own ?? inherited([...ofRun, ...paragraphStyles, ...tableStyles], "rPr", name);
  }

  function paragraph(element: Xml): string {
    const outer = paragraphStyles;
    paragraphStyles = styles.ofParagraph(element);
    const properties = child(element, "pPr");
    const isGone =
      isOn(formatOf(properties, "vanish")) || child(properties, "rPr", "del") || child(properties, "rPr", "moveFrom");
    const heading = /^heading ([1-6])$/i.exec(setting(paragraphStyles[0], "name") ?? "")?.[1];
    const colour = shaded(inherited([element, ...paragraphStyles], "pPr", "shd"), backdrop);
    const text = allOn(colour, element).replace(/(\[hidden text left out\])+/g, "$1");
    paragraphStyles = outer;
    if (isGone && (!text || text === HIDDEN)) return text && `${text}\n`;
    const item = numberOf(element);
    const start = heading ? `${"#".repeat(Number(heading))} ` : "  ".repeat(item?.depth ?? 0);
    return `${start}${item ? `${charged(item.label)} ` : ""}${text}\n`;
  }

  /** Keeps the formatting that changes what words say: a struck-out clause no longer holds, and 10² is not 102. */
  function run(element: Xml): string {
    const hasWords = children(element, "t").some(({ text }) => text.trim());
    if (isOn(formatOf(element, "vanish")) || (hasWords && runBlendsIn((name) => formatOf(element, name), backdrop))) {
      for (const mark of children(element, "fldChar")) fieldMark(mark);
      return element.children.some(({ name }) => !/^(?:rPr|fldChar|instrText)$/.test(name)) ? HIDDEN : "";
    }
    const text = all(element);
    if (!text.trim() || text.startsWith("[^")) return text;
    const placed = formatOf(element, "vertAlign")?.attributes.val === "superscript" ? `^${text}^` : text;
    return isOn(formatOf(element, "strike")) || isOn(formatOf(element, "dstrike")) ? `~~${placed}~~` : placed;
  }

  function fieldMark(mark: Xml): string {
    const type = mark.attributes.fldCharType;
    if (type === "begin") {
      fields.push({ instruction: "", isShown: false });
      const [box, list] = [child(mark, "ffData", "checkBox"), child(mark, "ffData", "ddList")];
      if (box) return isOn(child(box, "checked") ?? child(box, "default")) ? "[x]" : "[ ]";
      return children(list, "listEntry")[Number(setting(list, "result") ?? 0)]?.attributes.val ?? "";
    }
    const field = type === "end" ? fields.pop() : fields.at(-1);
    if (!field) return "";
    const address = /^\s*HYPERLINK\s+"([^"]+)"/.exec(field.instruction)?.[1];
    if (type === "end") {
      if (field.isShown) return address ? `](${address})` : "";
      // Entries for an index or a table of contents show nothing, and a form's field has been written.
      return /^\s*(?:XE|TC|TA|RD|SET|FORM\w+)\b|^\s*$/.test(field.instruction)
        ? ""
        : `[field: ${field.instruction.trim()}]`;
    }
    field.isShown = true;
    return address ? "[" : "";
  }

  function figure(element: Xml): string {
    const { descr, hidden } = descendants(element, "docPr")[0]?.attributes ?? {};
    if (isTrue(hidden)) return HIDDEN;
    const boxes = descendants(element, "txbxContent").map((box) => oneLine(allOn(undefined, box)));
    if (boxes.length) return boxes.map((text) => text && `[text box: ${text}]`).join("");
    const drawn = /chart|diagram/.exec(descendants(element, "graphicData")[0]?.attributes.uri ?? "")?.[0];
    const kind = element.name === "object" ? "embedded object" : (drawn ?? "picture");
    return `[${kind} left out${descr ? `: ${oneLine(descr)}` : ""}]`;
  }

  /** A cell that is merged downwards is repeated in each row, so that every value stands under its heading. */
  function table(element: Xml): string {
    const outer = tableStyles;
    tableStyles = styles.byId(setting(element, "tblPr", "tblStyle"));
    const gaps = (count: string | number = 0): string[] =>
      Array(Math.max(0, Math.min(Number(count) || 0, MAX_COLUMNS))).fill("");
    let above: string[] = [];
    let repeatsNumber = false;
    const lines = descendants(element, "tr").map((row) => {
      if (child(row, "trPr", "del")) return "";
      if (isOn(child(row, "trPr", "hidden"))) return `${HIDDEN}\n`;
      const cells = gaps(setting(row, "trPr", "gridBefore"));
      for (const cell of descendants(row, "tc")) {
        const merge = child(cell, "tcPr", "vMerge");
        const continues = merge !== undefined && merge.attributes.val !== "restart";
        // A table's style may shade any cell.
        const colour = shaded(child(cell, "tcPr", "shd"), undefined);
        const text = continues
          ? charged(above[cells.length] ?? "")
          : oneLine(allOn(colour, cell)).replaceAll("|", "\\|");
        repeatsNumber ||= continues && /\d/.test(text);
        cells.push(text, ...gaps(Number(setting(cell, "tcPr", "gridSpan")) - 1));
      }
      above = cells;
      spend(cells.length);
      return `| ${cells.join(" | ")} |\n`;
    });
    tableStyles = outer;
    return (
      lines.join("") + (repeatsNumber ? "[A merged cell's one value is repeated in each row, and counts once]\n" : "")
    );
  }

  return write;
}
