/** What the person is typing after `@` or `/`. An IME gives both signs in their full-width forms. */
export interface Trigger {
  kind: "mention" | "command";
  /** Where its sign stands in the draft. */
  start: number;
  end: number;
  query: string;
}

const COMMAND = /^[/／]([^\s/]*)$/;
/** Not within an e-mail address, but right after a word of a script that has no spaces. A name may hold spaces. */
const MENTION = /(?<![\p{Script=Latin}\d._+/-])[@＠]((?!\s)[^@＠\n]{0,40})$/u;

export function triggerAt(draft: string, caret: number): Trigger | undefined {
  const before = draft.slice(Math.max(0, caret - 100), caret);
  const command = caret === before.length ? COMMAND.exec(before)?.[1] : undefined;
  const query = command ?? MENTION.exec(before)?.[1];
  if (query === undefined) return undefined;
  return { kind: command === undefined ? "mention" : "command", start: caret - query.length - 1, end: caret, query };
}

/** The name and text of a draft that is written as a command. */
export function commandIn(draft: string): { name: string; text: string } | undefined {
  const [, name, text = ""] = /^[/／]([^\s/]+)(?:\s(.*))?$/s.exec(draft.trim()) ?? [];
  return name ? { name, text: text.trim() } : undefined;
}

/** For comparing what was typed with a name, whatever its case and width. */
export function folded(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
