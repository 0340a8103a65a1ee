import { intersect, isEmpty } from "../dom/box.js";
import { OWN_UI, queryScopes } from "../dom/flat-tree.js";
import { boxOf, clipFinder, viewportBox } from "../dom/geometry.js";
import { addPart, BUBBLE, openOverlay, place, RING } from "../dom/overlay.js";

const SHOWN_MS = 15_000;
/** The reply streams unseen while the chat is faded. */
const ASIDE_MS = 5000;
const GAP = 12;
let shown: AbortController | undefined;

export function clearHighlight(): void {
  shown?.abort();
}

/** Scrolls to the element and rings it, until the person clicks or presses Escape, or a while has passed. */
export function highlight(element: Element, caption = ""): void {
  clearHighlight();
  shown = new AbortController();
  const { signal } = shown;
  // Instant, so that a screenshot in the same step already shows the element.
  element.scrollIntoView({ behavior: "instant", block: "center", inline: "nearest" });

  const overlay = openOverlay("highlight");
  const ring = addPart(overlay, RING);
  const bubble = addPart(overlay, BUBBLE);
  bubble.role = "status";
  bubble.dir = "auto";
  if (!caption) bubble.remove();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    ring.animate({ outline: ["0 solid #4f46e599", "14px solid #4f46e500"] }, { duration: 900, iterations: 3 });
  }

  const chats = [...document.querySelectorAll(OWN_UI)].map((root) => root.shadowRoot ?? root);
  const panels = queryScopes(chats, ".sl-panel");
  let asideUntil = performance.now() + ASIDE_MS;

  function follow(): void {
    if (signal.aborted) return;
    if (!element.isConnected) {
      clearHighlight();
      return;
    }
    // Set once the live region is in the page, or screen readers would not announce it.
    bubble.textContent ||= caption;
    const view = viewportBox();
    const box = intersect(intersect(boxOf(element), clipFinder()(element)), view);
    overlay.style.opacity = isEmpty(box) ? "0" : "1";
    place(ring, box, 5);
    // A chat that covers the element fades, unless the person is using it or it has a question for them.
    for (const panel of panels) {
      const isNeeded = performance.now() > asideUntil || panel.querySelector(".sl-consent, .sl-approval");
      panel.toggleAttribute("data-aside", !isNeeded && !isEmpty(intersect(boxOf(panel), box)));
    }
    const below = box.y + box.height + GAP;
    const top = below + bubble.offsetHeight < view.height ? below : box.y - GAP - bubble.offsetHeight;
    bubble.style.top = `${Math.max(8, top)}px`;
    bubble.style.left = `${Math.max(8, Math.min(box.x - 5, view.width - bubble.offsetWidth - 8))}px`;
    requestAnimationFrame(follow);
  }
  requestAnimationFrame(follow);

  const timer = setTimeout(clearHighlight, SHOWN_MS);
  function onKeyDown(event: KeyboardEvent): void {
    asideUntil = 0;
    if (event.key !== "Escape") return;
    // This Escape is for the highlight. The chat stays open.
    event.stopPropagation();
    clearHighlight();
  }
  // Any earlier than the click, and the chat would be back in time to take it.
  addEventListener("click", clearHighlight, { capture: true, signal });
  addEventListener("keydown", onKeyDown, { capture: true, signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    overlay.remove();
    for (const panel of panels) panel.removeAttribute("data-aside");
  });
}
