// Whatever works the page can be stopped from the page, also while the chat is closed, faded or on another thread.
import { OWN_UI, queryScopes } from "../../dom/flat-tree.js";
import { ACCENT, addPart, BUBBLE, openOverlay } from "../dom/overlay.js";

const BUTTON = `flex:none;padding:4px 10px;border:0;border-radius:6px;background:#fff;color:${ACCENT};font:inherit;cursor:pointer;pointer-events:auto`;
/** Above the launcher, which is in its way on a phone. */
const DOCK = `${BUBBLE};display:flex;align-items:center;gap:12px;left:50%;bottom:84px;translate:-50%`;
const CHECK_MS = 200;

/** Elements of the chat. Looked up anew each time, because a chat can open or move at any moment. */
export function inChat(selector: string): HTMLElement[] {
  const embedded = [...document.querySelectorAll(OWN_UI)].flatMap((root) => root.shadowRoot ?? []);
  return queryScopes([document, ...embedded], selector) as HTMLElement[];
}

/** In the chat's language, as far as it has been seen. */
const words = { stop: "Stop", working: "Working in the page" };

function noteWords(): void {
  words.stop = inChat("[data-stop-label]")[0]?.dataset.stopLabel ?? words.stop;
  words.working = inChat("[data-working-label]")[0]?.dataset.workingLabel ?? words.working;
}

export function stopButton(onStop: () => void): HTMLElement {
  noteWords();
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: words.stop });
  button.style.cssText = BUTTON;
  // The page may be replaced before the press ends, and then no click comes.
  for (const type of ["pointerdown", "click"]) button.addEventListener(type, onStop);
  // An open dialog would take the press for one outside itself, and close.
  for (const type of ["pointerdown", "mousedown", "touchstart", "click"]) {
    button.addEventListener(type, (event) => {
      event.stopPropagation();
      if (type === "mousedown") event.preventDefault();
    });
  }
  return button;
}

/** Shows Stop at the foot of the window whenever the plan's card, and with it the chat's own Stop, is out of sight. */
export function keepStopInView(planId: string, onStop: () => void, signal: AbortSignal): void {
  let overlay: HTMLElement | undefined;
  let hasLooked = false;
  function check(): void {
    noteWords();
    const isCardShown = inChat(`[data-sightline-plan="${planId}"]`).some(
      (card) => card.checkVisibility() && !card.closest("[data-aside]"),
    );
    if (isCardShown || !overlay?.matches(":popover-open")) overlay?.remove();
    // The card may still be loading.
    if (!isCardShown && !overlay?.isConnected && hasLooked) {
      overlay = openOverlay("stop");
      addPart(overlay, DOCK).append(words.working, stopButton(onStop));
    }
    hasLooked = true;
  }
  const timer = setInterval(check, CHECK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    overlay?.remove();
  });
}
