// While the page is recorded a sign says so, whether or not the chat is open.
import { addPart, BUBBLE, openOverlay } from "../../page/dom/overlay.js";
import { stopButton } from "../../page/outline/stop-button.js";

const SIGN = `${BUBBLE};display:flex;align-items:center;gap:12px;left:50%;top:8px;translate:-50%;background:#b91c1c`;
const CHECK_MS = 200;

export interface SignWords {
  recording: string;
  finish: string;
}

export function showSign(words: SignWords, onFinish: () => void, signal: AbortSignal): void {
  let overlay: HTMLElement | undefined;
  let modal: Element | undefined;
  function draw(): void {
    // Outside a modal dialog its button would be inert.
    const top = [...document.querySelectorAll("dialog:modal")].at(-1);
    if (overlay?.checkVisibility() && top === modal) return;
    modal = top;
    overlay?.remove();
    overlay = openOverlay("recording");
    const sign = addPart(overlay, SIGN);
    sign.role = "status";
    sign.dir = "auto";
    sign.append(`● ${words.recording}`, Object.assign(stopButton(onFinish), { textContent: words.finish }));
  }
  draw();
  const timer = setInterval(draw, CHECK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    overlay?.remove();
  });
}
