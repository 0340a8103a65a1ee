// After typing, a field sends `change` once: on Enter, or when it is left. The browser does that for neither our Enter
// nor a window without the focus, and does it late for both.
import { fire } from "./events.js";

/** The fields that have been typed in, and whether their `change` has been sent since. */
const typedIn = new WeakMap<Element, { isSent: boolean; value: string }>();

export function oweChange(field: HTMLInputElement): void {
  const isWatched = typedIn.has(field);
  typedIn.set(field, { isSent: false, value: field.value });
  if (isWatched) return;
  const watching = new AbortController();
  const options = { capture: true, signal: watching.signal };
  function onChange(event: Event): void {
    const owed = typedIn.get(field);
    if (event.target !== field || !event.isTrusted || !owed) return;
    if (owed.isSent && owed.value === field.value) event.stopImmediatePropagation();
    owed.isSent = true;
  }
  function onLeft({ target, isTrusted }: Event): void {
    if (target !== field) return;
    payChange(field);
    if (!isTrusted) return;
    typedIn.delete(field);
    watching.abort();
  }
  const root = field.getRootNode();
  const outermost = root === field.ownerDocument ? (field.ownerDocument.defaultView ?? root) : root;
  outermost.addEventListener("change", onChange, options);
  outermost.addEventListener("blur", onLeft, options);
}

export function payChange(field: Element): void {
  const owed = typedIn.get(field);
  if (!owed || owed.isSent) return;
  Object.assign(owed, { isSent: true, value: (field as HTMLInputElement).value });
  fire(field, "Event", "change");
}
