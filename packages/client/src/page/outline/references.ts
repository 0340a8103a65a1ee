import { CopilotError } from "#core/errors";

/** Without the rare letters, which can make a pair two tokens. */
const LETTERS = "abcdefghilmnoprstuvwy";
// A restored chat holds references from an earlier page load. The prefix keeps them from naming something else now.
const prefix = Array.from(crypto.getRandomValues(new Uint8Array(2)), (byte) => LETTERS[byte % LETTERS.length]).join("");
const names = new WeakMap<Element, string>();
const elements = new Map<string, WeakRef<Element>>();
// An alias passes to the control that is drawn in the place of the last.
const collected = new FinalizationRegistry<string>((name) => lastElementFor(name) ?? elements.delete(name));
let count = 0;

/** A short name for the element, the same in every outline. */
export function referenceTo(element: Element): string {
  let name = names.get(element);
  if (!name) {
    name = prefix + ++count;
    names.set(element, name);
    keep(name, element);
  }
  return name;
}

function keep(name: string, element: Element): void {
  elements.set(name, new WeakRef(element));
  collected.register(element, name);
}

/** Gives the element of a reference a second one. */
export function addAlias(alias: string, reference: string): void {
  const element = lastElementFor(reference);
  if (element && lastElementFor(alias) !== element) keep(alias, element);
}

function bare(reference: string): string {
  return reference.replace(/[[\]\s]/g, "");
}

/** Whether this page load has given out the reference. */
export function wasIssued(reference: string): boolean {
  const name = bare(reference);
  const number = Number.parseInt(name.slice(prefix.length), 10);
  return name.startsWith(prefix) && number >= 1 && number <= count;
}

/** The element of a reference, also if it has left the page, for as long as anything holds it. */
export function lastElementFor(reference: string): Element | undefined {
  return elements.get(bare(reference))?.deref();
}

export function elementFor(reference: string): Element {
  const element = lastElementFor(reference);
  if (element && isOnPage(element)) return element;
  throw new CopilotError(
    "invalid_arguments",
    `The reference ${JSON.stringify(reference)} is not on the page any more. Call read_page again for a current one.`,
  );
}

export function isOnPage(element: Element): boolean {
  // An element of a frame that has gone still counts as connected to that frame's document.
  if (!element.isConnected || !element.ownerDocument.defaultView) return false;
  return element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === "contents";
}
