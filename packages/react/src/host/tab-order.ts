const FOCUSABLE = "a[href], button, input, select, textarea, summary, iframe, [contenteditable], [tabindex]";

export function tabStops(container: Element): HTMLElement[] {
  return [...container.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (element) => element.tabIndex >= 0 && !element.matches(":disabled") && element.checkVisibility(),
  );
}

/** Whether this press of Tab finds no further stop in the container. */
export function tabsOutOf(container: Element, event: KeyboardEvent): boolean {
  const from = event.composedPath()[0] as Node;
  const ahead = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  return !container.contains(from) || !tabStops(container).some((stop) => from.compareDocumentPosition(stop) & ahead);
}
