import { type Box, intersect, isEmpty } from "../dom/box.js";
import { OWN_UI, queryScopes } from "../dom/flat-tree.js";
import { boxOf, clipFinder, viewportBox } from "../dom/geometry.js";
import { ACCENT, addPart, BUBBLE, openOverlay, place, RING } from "../dom/overlay.js";

const GAP = 12;
const GLIDE_MS = 200;
const PANEL = "[data-sightline-panel]";
const ASK_ASIDE = "data-sightline-aside";
const STOP_BUTTON = `flex:none;padding:4px 10px;border:0;border-radius:6px;background:#fff;color:${ACCENT};font:inherit;cursor:pointer;pointer-events:auto`;

export interface RingOptions {
  caption?: string;
  /** Gives the caption a Stop button, which calls this. */
  onStop?: () => void;
}

export interface Ring {
  moveTo(element: Element, caption?: string): void;
  /** Whether the chat has faded because it lies over the element. */
  isChatAside(): boolean;
  remove(): void;
}

/** Rings an element and follows it. A chat that covers the element fades for as long as it does. */
export function showRing(first: Element, { caption = "", onStop }: RingOptions = {}): Ring {
  const overlay = openOverlay("highlight");
  const ring = addPart(overlay, RING);
  const bubble = addPart(overlay, `${BUBBLE};align-items:center;gap:12px`);
  const status = bubble.appendChild(document.createElement("div"));
  status.role = "status";
  bubble.dir = "auto";
  if (onStop) bubble.append(stopButton(chatPanels()[0]?.dataset.stopLabel ?? "Stop", onStop));
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!isStill) {
    ring.animate({ outline: [`0 solid ${ACCENT}99`, `14px solid ${ACCENT}00`] }, { duration: 900, iterations: 3 });
  }

  let element = first;
  let words = caption;
  let frame = requestAnimationFrame(follow);

  function follow(): void {
    // Set once the live region is in the page, or screen readers would not announce it.
    if (status.textContent !== words) status.textContent = words;
    draw();
    frame = requestAnimationFrame(follow);
  }

  function draw(): void {
    const view = viewportBox();
    const box = intersect(intersect(boxOf(element), clipFinder()(element)), view);
    let isCovered = false;
    for (const panel of chatPanels()) {
      const isInTheWay = panel.toggleAttribute(ASK_ASIDE, !isEmpty(intersect(boxOf(panel), box)));
      // The chat stays when it has a question for the person. A ring drawn on it would point at the wrong thing.
      isCovered ||= isInTheWay && !panel.hasAttribute("data-aside");
    }
    ring.style.opacity = isEmpty(box) || isCovered ? "0" : "1";
    // The caption would lie over the list that the element has opened.
    const hasRoom = !isCovered && !element.matches("[role=combobox][aria-expanded=true]");
    bubble.style.display = hasRoom && (onStop || (words && !isEmpty(box))) ? "flex" : "none";
    place(ring, box, 5);
    placeBubble(bubble, box, view);
  }

  draw();
  return {
    moveTo(next, nextCaption = "") {
      const { left, top, width, height } = ring.style;
      element = next;
      words = nextCaption;
      draw();
      if (!isStill) ring.animate([{ left, top, width, height, offset: 0 }], { duration: GLIDE_MS, easing: "ease-out" });
    },
    isChatAside: () => chatPanels().some((panel) => panel.hasAttribute(ASK_ASIDE)),
    remove() {
      cancelAnimationFrame(frame);
      overlay.remove();
      bringChatBack();
    },
  };
}

/** Between two steps of a walk-through, a chat that came back would only flash over the page. Returns the undo. */
export function keepChatAside(): () => void {
  for (const panel of chatPanels()) panel.toggleAttribute(ASK_ASIDE, true);
  return bringChatBack;
}

function bringChatBack(): void {
  if (document.querySelector("[data-sightline=highlight]")) return;
  for (const panel of chatPanels()) panel.removeAttribute(ASK_ASIDE);
}

/** Looked up anew each time, because a chat can open or move at any moment. */
function chatPanels(): HTMLElement[] {
  const embedded = [...document.querySelectorAll(OWN_UI)].flatMap((root) => root.shadowRoot ?? []);
  return queryScopes([document, ...embedded], PANEL) as HTMLElement[];
}

function stopButton(label: string, onStop: () => void): HTMLElement {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  button.style.cssText = STOP_BUTTON;
  button.addEventListener("click", onStop);
  // An open dialog would take the press for one outside itself, and close.
  for (const type of ["pointerdown", "mousedown", "touchstart", "click"]) {
    button.addEventListener(type, (event) => {
      event.stopPropagation();
      if (type === "mousedown") event.preventDefault();
    });
  }
  return button;
}

function placeBubble({ style, offsetWidth, offsetHeight }: HTMLElement, box: Box, view: Box): void {
  const below = box.y + box.height + GAP;
  const top = below + offsetHeight < view.height ? below : box.y - GAP - offsetHeight;
  style.top = `${Math.max(8, Math.min(top, view.height - offsetHeight - 8))}px`;
  style.left = `${Math.max(8, Math.min(box.x - 5, view.width - offsetWidth - 8))}px`;
}

const SHOWN_MS = 15_000;
/** The reply streams unseen while the chat is faded. */
const SHOWN_OVER_CHAT_MS = 5000;
let shown: AbortController | undefined;

export function clearHighlight(): void {
  shown?.abort();
}

/** Instant, so that a screenshot in the same step already shows the element. */
export function bringIntoView(element: Element): void {
  element.scrollIntoView({ behavior: "instant", block: "center", inline: "nearest" });
}

/** Scrolls to the element and rings it, until the person clicks or presses Escape, or a while has passed. */
export function highlight(element: Element, caption = ""): void {
  clearHighlight();
  shown = new AbortController();
  const { signal } = shown;
  bringIntoView(element);
  const ring = showRing(element, { caption });

  const timer = setTimeout(clearHighlight, ring.isChatAside() ? SHOWN_OVER_CHAT_MS : SHOWN_MS);
  function onKeyDown(event: KeyboardEvent): void {
    // This Escape is for the highlight. The chat stays open.
    if (event.key === "Escape") event.stopPropagation();
    if (event.key === "Escape" || ring.isChatAside()) clearHighlight();
  }
  // Any earlier than the click, and the chat would be back in time to take it.
  addEventListener("click", clearHighlight, { capture: true, signal });
  addEventListener("keydown", onKeyDown, { capture: true, signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    ring.remove();
  });
}
