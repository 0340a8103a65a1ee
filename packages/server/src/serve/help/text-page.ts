import type { Page } from "./html-page.js";

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n((?:.*\n)*?)\1[ \t]*(?:\n|$)/;
/** A line after `#`, or a line over a rule, as Markdown and reStructuredText write a title. */
const HEADING = /^(?:# +(.+)|(\S.*)\n={3,}[ \t]*)$/m;

/** Markdown, reStructuredText or plain text. A draft gives no text, since it is not published. */
export function readText(source: string): Page {
  const [frontMatter = "", , fields = ""] = FRONT_MATTER.exec(source) ?? [];
  if (/^(draft\s*[:=]\s*true|published\s*[:=]\s*false)\b/m.test(fields)) return { title: undefined, text: "" };
  // Comments are the authors' own, and no reader of the published page sees them.
  const text = source
    .slice(frontMatter.length)
    .replace(/(^```[\s\S]*?^```|`[^`\n]*`)|<!--[\s\S]*?-->/gm, "$1")
    .trim();
  const [, , given] = /^title\s*[:=] *(["']?)(?![>|])(.+?)\1 *$/m.exec(fields) ?? [];
  const [, marked, underlined] = HEADING.exec(text.split(/^```/m, 1)[0] ?? "") ?? [];
  const heading = (marked ?? underlined)?.replace(/\{#[\w-]+\}|[*`]| #+ *$/g, "").trim();
  return { title: given ?? heading, text };
}
