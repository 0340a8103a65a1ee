// A mention is a context entry whose description is its words in the text, such as "@Ann". It goes where they go.
import type { ContextChange } from "#core/messages";

/** "@Ann" is not among the words of "@Anna". */
export function isMissingFrom(text: string, { description }: ContextChange): boolean {
  if (!description.startsWith("@")) return false;
  return text
    .split(description)
    .slice(1)
    .every((after) => /^[\p{Script=Latin}\d]/u.test(after));
}
