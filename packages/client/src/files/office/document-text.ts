import type { Archive, Link } from "./archive.js";
import { pageColour } from "./colours.js";
import { leftOut } from "./left-out.js";
import { listNumbers } from "./list-numbers.js";
import { oneLine, type Story, storyWriter } from "./story-text.js";
import { readStyles } from "./styles.js";
import type { Spend } from "./text-budget.js";
import { child, children, descendants, isOn, type Xml } from "./xml.js";

/** The text of a document, with its headings, lists, tables, links and footnotes marked as in markdown. */
export function documentText(archive: Archive, spend: Spend): string {
  const body = archive.read(archive.main);
  const links = archive.linksOf(archive.main);
  const styles = readStyles(archive.readLinked("styles"));
  const marginParts = shownMargins(archive, body).map((link) => ({ ...link, part: archive.read(link.target) }));
  const noteNumbers = new Map<string, number>();
  const story: Story = {
    styles,
    spend,
    pageColour: pageColour([body, ...marginParts.map(({ part }) => part)]),
    numberOf: listNumbers(archive.readLinked("numbering"), styles),
    noteMark(kind, id) {
      const key = `${kind} ${id}`;
      if (!noteNumbers.has(key)) noteNumbers.set(key, noteNumbers.size + 1);
      return `[^${noteNumbers.get(key)}]`;
    },
  };
  const writerOf = (path: string): ((element: Xml) => string) => storyWriter(story, archive.linksOf(path));

  const text = writerOf(archive.main)(body).trim();
  // A scan pasted into a document gives nothing but markers.
  if (!descendants(body, "t").some((words) => words.text.trim())) return "";

  const notes: string[] = [];
  for (const kind of ["footnote", "endnote"]) {
    const write = writerOf(links.find(({ type }) => type === `${kind}s`)?.target ?? archive.main);
    for (const note of children(archive.readLinked(`${kind}s`), kind)) {
      const number = noteNumbers.get(`${kind} ${note.attributes.id}`);
      if (number) notes[number] = `[^${number}]: ${oneLine(write(note))}`;
    }
  }

  const margins = marginParts.flatMap(({ type, target, part }) => {
    const words = oneLine(writerOf(target)(part));
    return words ? `[Page ${type}: ${words}]` : [];
  });
  const comments = leftOut({ comment: descendants(body, "commentReference").length });
  return [text, [...notes.filter(Boolean), ...new Set(margins), ...comments].join("\n")].join("\n\n").trim();
}

/** A document keeps its headers and footers for first and even pages when they are switched off. */
function shownMargins(archive: Archive, body: Xml): Link[] {
  const hasEven = isOn(child(archive.readLinked("settings"), "evenAndOddHeaders"));
  const ids = descendants(body, "sectPr").flatMap((section) =>
    section.children.flatMap(({ attributes: { type, id } }) =>
      (type === "first" && !isOn(child(section, "titlePg"))) || (type === "even" && !hasEven) ? [] : id,
    ),
  );
  const shown = new Set(ids);
  return archive
    .linksOf(archive.main)
    .filter(({ id, type }) => (type === "header" || type === "footer") && shown.has(id));
}
