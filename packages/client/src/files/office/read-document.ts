import mammoth from "mammoth";

/** The part of mammoth's tree that holds text. */
interface Part {
  type: string;
  children?: Part[];
  value?: string;
  href?: string;
  checked?: boolean;
  isStrikethrough?: boolean;
  verticalAlignment?: string;
  colSpan?: number;
  styleName?: string | null;
  numbering?: { level: string } | null;
}

interface WordDocument extends Part {
  notes: { resolve(reference: Part): { body: Part[] } | null };
}

/** The text of a document, with its headings, lists, tables, links and footnotes marked as in markdown. */
export async function readDocument(bytes: Uint8Array): Promise<string> {
  let text = "";
  // The library's build for browsers takes one of these, and its build for Node the other.
  const input = { arrayBuffer: bytes.buffer as ArrayBuffer, buffer: bytes };
  await mammoth.convertToHtml(input, {
    transformDocument(document: WordDocument) {
      text = write(document);
      return { ...document, children: [] };
    },
  });
  return text;
}

function write(document: WordDocument): string {
  const notes = new Map<Part[], number>();
  const all = (parts: Part[] = []): string => parts.map(one).join("");
  const oneLine = (parts?: Part[]): string => all(parts).trim().replaceAll("\n", " ");

  function one(part: Part): string {
    switch (part.type) {
      case "text":
        return part.value ?? "";
      case "tab":
        return "\t";
      case "break":
        return "\n";
      case "checkbox":
        return part.checked ? "[x]" : "[ ]";
      case "run":
        return withMeaning(part, all(part.children));
      case "paragraph":
        return `${markOf(part)}${all(part.children)}\n`;
      case "hyperlink":
        return part.href ? `[${all(part.children)}](${part.href})` : all(part.children);
      case "tableRow":
        return `${all(part.children)}|\n`;
      case "tableCell":
        return `| ${oneLine(part.children)} ${"| ".repeat(Math.min((part.colSpan ?? 1) - 1, 63))}`;
      case "noteReference": {
        const body = document.notes.resolve(part)?.body;
        if (body && !notes.has(body)) notes.set(body, notes.size + 1);
        return body ? `[^${notes.get(body)}]` : "";
      }
      default:
        return all(part.children);
    }
  }

  let text = all(document.children);
  for (const [body, number] of notes) text += `\n[^${number}]: ${oneLine(body)}`;
  return text.trim();
}

/** Keeps the formatting that changes what words say: a struck-out clause no longer holds, and 10² is not 102. */
function withMeaning({ isStrikethrough, verticalAlignment }: Part, text: string): string {
  if (!text.trim() || text.startsWith("[^")) return text;
  const placed = verticalAlignment === "superscript" ? `^${text}^` : text;
  return isStrikethrough ? `~~${placed}~~` : placed;
}

/** The library does not give the numbers that Word shows, and wrong ones would be quoted, so every item gets a dash. */
function markOf({ styleName, numbering }: Part): string {
  const heading = /^heading ([1-6])$/i.exec(styleName ?? "");
  if (heading) return `${"#".repeat(Number(heading[1]))} `;
  return numbering ? `${"  ".repeat(Math.min(Number(numbering.level) || 0, 8))}- ` : "";
}
