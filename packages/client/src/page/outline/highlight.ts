import { type Box, intersect, isEmpty } from "../../dom/box.js";
import { boxOf, clipFinder, viewportBox } from "../dom/geometry.js";
import { ACCENT, addPart, BUBBLE, openOverlay, place, RING } from "../dom/overlay.js";
import { inChat, stopButton } from "./stop-button.js";

const GAP = 12;
const GLIDE_MS = 200;
const PANEL = "[data-sightline-panel]";
const ASK_ASIDE = "data-sightline-aside";
const POINT_SIZE = 16;

type Fractions = readonly [x: number, y: number];

export interface RingOptions {
  caption?: string;
  /** Gives the caption a Stop button, which calls this. */
  onStop?: () => void;
  /** Rings only this point of the element: across and down, each from 0 to 1. */
  at?: Fractions;
  /** The chat stays, even over the element. */
  leavesChat?: boolean;
}

export interface Ring {
  moveTo(element: Element, at?: Fractions): void;
  /** Whether the chat has faded because it lies over the element. */
  isChatAside(): boolean;
  remove(): void;
}

/** Rings an element and follows it. A chat that covers the element fades for as long as it does. */
export function showRing(first: Element, { caption = "", onStop, at, leavesChat }: RingOptions = {}): Ring {
  const kind = leavesChat ? "place" : "highlight";
  let overlay = openOverlay(kind);
  const ring = addPart(overlay, RING);
  const bubble = addPart(overlay, `${BUBBLE};align-items:center;gap:12px`);
  const status = bubble.appendChild(document.createElement("div"));
  status.role = "status";
  bubble.dir = "auto";
  if (onStop) bubble.append(stopButton(onStop));
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!isStill) {
    ring.animate({ outline: [`0 solid ${ACCENT}99`, `14px solid ${ACCENT}00`] }, { duration: 900, iterations: 3 });
  }

  let element = first;
  let point = at;
  let frame = requestAnimationFrame(follow);

  function follow(): void {
    // Set once the live region is in the page, or screen readers would not announce it.
    if (status.textContent !== caption) status.textContent = caption;
    // It has gone with the dialog that it was opened in.
    if (!overlay.checkVisibility()) {
      overlay.remove();
      overlay = openOverlay(kind);
      overlay.append(ring, bubble);
    }
    draw();
    frame = requestAnimationFrame(follow);
  }

  function draw(): void {
    const view = viewportBox();
    const box = intersect(intersect(ringedBox(element, point), clipFinder()(element)), view);
    let isCovered = false;
    for (const panel of chatPanels()) {
      const isInTheWay = !isEmpty(intersect(boxOf(panel), box));
      if (!leavesChat) panel.toggleAttribute(ASK_ASIDE, isInTheWay);
      // The chat stays when it has a question for the person. A ring drawn on it would point at the wrong thing.
      isCovered ||= isInTheWay && !panel.hasAttribute("data-aside");
    }
    ring.style.opacity = isEmpty(box) || isCovered ? "0" : "1";
    // The caption would lie over the list that the element has opened. With a Stop in it, it moves to the foot.
    const hasRoom = !isCovered && !element.matches("[role=combobox][aria-expanded=true]");
    bubble.style.display = (onStop && !isCovered) || (hasRoom && caption && !isEmpty(box)) ? "flex" : "none";
    place(ring, box, 5);
    // Measuring it lays the page out once more.
    if (bubble.style.display === "none") return;
    placeBubble(
      bubble,
      hasRoom ? box : { x: (view.width - bubble.offsetWidth) / 2, y: view.height, width: 0, height: 0 },
      view,
    );
  }

  draw();
  return {
    moveTo(next, nextPoint) {
      const { left, top, width, height } = ring.style;
      element = next;
      point = nextPoint;
      draw();
      if (!isStill) ring.animate([{ left, top, width, height, offset: 0 }], { duration: GLIDE_MS, easing: "ease-out" });
    },
    isChatAside: () => chatPanels().some((panel) => panel.hasAttribute(ASK_ASIDE)),
    remove() {
      cancelAnimationFrame(frame);
      overlay.remove();
      if (!leavesChat) bringChatBack();
    },
  };
}

function ringedBox(element: Element, at: Fractions | undefined): Box {
  const box = boxOf(element);
  if (!at) return box;
  const [x, y] = [box.x + box.width * at[0], box.y + box.height * at[1]];
  return { x: x - POINT_SIZE / 2, y: y - POINT_SIZE / 2, width: POINT_SIZE, height: POINT_SIZE };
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

function chatPanels(): HTMLElement[] {
  return inChat(PANEL);
}

/** Lights up an element, or a point in it, while the person points at its step in the chat. Returns the undo. */
export function showPlace(element: Element, at?: Fractions): () => void {
  element.scrollIntoView({ behavior: "instant", block: "nearest", inline: "nearest" });
  return showRing(element, { at, leavesChat: true }).remove;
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
