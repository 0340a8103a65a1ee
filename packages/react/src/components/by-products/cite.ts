import { fieldOf } from "#core/json-patch";
import type { AssistantMessage, AssistantPart, JsonValue, Source } from "#core/messages";
import { parseUrl } from "../../markdown/urls.js";

export interface Citation {
  title: string;
  /** Only ever an address on the web, or in the app. */
  href?: string;
  host?: string;
  offsets: number[];
}

/** One entry for each page or document, in the order of their numbers: those that a passage cites come first. */
export function citationsOf({ byProducts = [] }: AssistantMessage, toolSources: JsonValue[]): Citation[] {
  const own = byProducts.filter((product) => product.type === "source");
  const textAt = (source: JsonValue, name: string): string | undefined =>
    [fieldOf(source, name)].find((value) => typeof value === "string");
  const sources: Omit<Source, "type" | "id">[] = [
    ...own.filter(({ offset }) => offset !== undefined),
    ...own.filter(({ offset }) => offset === undefined),
    ...toolSources.map((source) => ({ url: textAt(source, "url"), title: textAt(source, "title") })),
  ];
  const citations = new Map<string, Citation>();
  for (const { url, title, offset } of sources) {
    const key = url ?? title;
    if (!key) continue;
    const isLink = url && /^https?:$/.test(parseUrl(url, "https://relative.invalid")?.protocol ?? "");
    const link = isLink ? { href: url, host: parseUrl(url)?.host } : {};
    const citation = citations.get(key) ?? { title: title || key, ...link, offsets: [] };
    if (offset !== undefined && !citation.offsets.includes(offset)) citation.offsets.push(offset);
    citations.set(key, citation);
  }
  return [...citations.values()];
}

/**
 * The step's parts with each citation's number after its passage. A provider cuts its text at every citation, even
 * within a sentence, so neighbouring texts are joined in the last of them. `cards`: the places where they are not.
 */
export function withCitations(content: AssistantPart[], citations: Citation[], cards: number[]): AssistantPart[] {
  if (!citations.length) return content;
  let end = 0;
  let carried = "";
  return content.map((part, at) => {
    if (part.type !== "text") return part;
    const start = end;
    end += part.text.length;
    const marks = citations.flatMap(({ href, offsets }, index) => {
      if (!offsets.some((offset) => offset > start && offset <= end)) return [];
      return href ? `[[${index + 1}]](<${href.replace(/[<>\\\s]/g, encodeURIComponent)}>)` : `[${index + 1}]`;
    });
    const passage = part.text.trimEnd();
    const gap = /(```|~~~|\$\$|\|)$/.test(passage) ? "\n\n" : "\u00a0";
    const text =
      carried + (marks.length ? passage + gap + marks.join(" ") + part.text.slice(passage.length) : part.text);
    const runsOn = content[at + 1]?.type === "text" && !cards.includes(at + 1);
    carried = runsOn ? text : "";
    return { ...part, text: runsOn ? "" : text };
  });
}
