/** Why the open panel is out of sight. */
export type Aside = "asked" | "covers-focus" | "covers-modal";

/** Page code sets this on the panel for as long as it needs what lies beneath. */
const REQUEST = "data-sightline-aside";

export function asked(panel: Element): Aside | undefined {
  return panel.hasAttribute(REQUEST) ? "asked" : undefined;
}

function covers(panel: Element, element: Element): boolean {
  const { left, right, top, bottom } = panel.getBoundingClientRect();
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return x > left && x < right && y > top && y < bottom;
}

/** Reports when the panel should give way to the page, and when the person wants it back. */
export function stepAside(panel: HTMLElement, report: (aside: Aside | undefined) => void): () => void {
  let request = asked(panel);
  let coversFocus = false;

  function setCoversFocus(next: boolean): void {
    if (next !== coversFocus) report(next ? "covers-focus" : asked(panel));
    coversFocus = next;
  }

  function onKey(event: KeyboardEvent): void {
    const path = event.composedPath();
    const target = path[0] as Element;
    // The release of Tab is the first event at the control that it reached.
    const tabbed = event.type === "keyup" && event.key === "Tab";
    if (!path.includes(panel)) {
      if (tabbed)
        setCoversFocus(target !== document.body && !target.closest("[data-sightline]") && covers(panel, target));
    } else if (panel.hasAttribute("data-aside") && (tabbed || event.type === "keydown")) {
      coversFocus = false;
      report(undefined);
    }
  }

  const observer = new MutationObserver(() => {
    if (request === asked(panel)) return;
    request = asked(panel);
    report(request);
  });
  observer.observe(panel, { attributeFilter: [REQUEST] });
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("keydown", onKey, options);
  addEventListener("keyup", onKey, options);
  addEventListener("pointermove", () => setCoversFocus(false), options);
  report(request);
  return () => {
    observer.disconnect();
    listening.abort();
    report(undefined);
  };
}
