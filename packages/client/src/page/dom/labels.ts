// Once a page has changed, each field's `labels` searches all of it again. One search serves every field here.
import { groupBy } from "./group-by.js";

type Index = Map<Element | null, HTMLLabelElement[]>;

const indexes = new WeakMap<Document, { index: Index; changes: MutationObserver }>();

/** What the element's `labels` holds. */
export function labelsOf(element: Element): HTMLLabelElement[] {
  const { ownerDocument } = element;
  if (element.getRootNode() !== ownerDocument) return [...((element as HTMLInputElement).labels ?? [])];
  return indexOf(ownerDocument).get(element) ?? [];
}

export function labelledBy(element: Element): Element[] {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  return ids.flatMap((id) => (element.getRootNode() as Document).getElementById?.(id) ?? []);
}

/** Runs code that reads the element's `labels` itself, such as a library's. */
export function withKnownLabels<Result>(element: Element, read: () => Result): Result {
  if (!element.matches("button, input, select, textarea")) return read();
  Object.defineProperty(element, "labels", { value: labelsOf(element), configurable: true });
  try {
    return read();
  } finally {
    Reflect.deleteProperty(element, "labels");
  }
}

function indexOf(owner: Document): Index {
  const known = indexes.get(owner);
  // The observer's callback comes too late for a change that was made in this same task.
  if (known?.changes.takeRecords().length === 0) return known.index;
  known?.changes.disconnect();

  const index = groupBy(owner.querySelectorAll("label"), ({ control }) => control);
  const changes = new MutationObserver(() => {
    changes.disconnect();
    indexes.delete(owner);
  });
  changes.observe(owner, { subtree: true, childList: true, attributeFilter: ["for", "id", "type"] });
  indexes.set(owner, { index, changes });
  return index;
}
