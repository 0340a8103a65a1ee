// Loaded before each contender's own script. It does nothing until the harness asks.
import { countRenders } from "./render-counter.js";

export interface Watched {
  /** Frames in which the transcript changed. */
  updates: number;
  longestGap: number;
  longTasks: number;
}

const frame = (): Promise<number> => new Promise(requestAnimationFrame);
const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
const QUIET_MS = 500;

let still: () => Promise<Watched>;

async function timeUntilPainted(act: () => void, shown: () => boolean): Promise<number> {
  const start = performance.now();
  act();
  do {
    if (performance.now() - start > 120_000) throw new Error("The chat did not show.");
    await frame();
  } while (!shown());
  await sleep(0);
  return performance.now() - start;
}

const probe = {
  countRenders,

  /** Mounts the chat, and gives the time until its last heading has been rendered from markdown and painted. */
  mount(history: Parameters<Window["bench"]["mount"]>[0]): Promise<number> {
    const heading = history.at(-1)?.content.match(/^### (.*)/)?.[1];
    const shown = (): boolean =>
      heading
        ? [...document.querySelectorAll("[role=log] h3")].at(-1)?.textContent === heading
        : document.querySelector("[aria-label=Message], textarea") !== null;
    return timeUntilPainted(() => window.bench.mount(history), shown);
  },

  open(): Promise<number> {
    const click = (): void => document.querySelector<HTMLElement>(".sl-launcher")?.click();
    return timeUntilPainted(click, () => document.querySelector("textarea") !== null);
  },

  watch(): void {
    const result: Watched = { updates: 0, longestGap: 0, longTasks: 0 };
    let last = 0;
    let waiting = false;
    const count = (): void => {
      const now = performance.now();
      if (last) result.longestGap = Math.max(result.longestGap, now - last);
      result.updates++;
      last = now;
      waiting = false;
    };
    new MutationObserver(() => {
      if (!waiting) requestAnimationFrame(count);
      waiting = true;
    }).observe(document.querySelector("#chat") as Element, { subtree: true, childList: true, characterData: true });
    new PerformanceObserver((list) => {
      result.longTasks += list.getEntries().length;
    }).observe({ type: "longtask" });
    still = async () => {
      // The second wait shows that the first did not just end behind a long task.
      for (let seen = -1; seen !== result.updates || waiting; await sleep(QUIET_MS / 2)) {
        seen = result.updates;
        await sleep(QUIET_MS / 2);
      }
      return result;
    };
  },

  /** Waits until the transcript is still and shows the reply's last word, which a starved page does late. */
  async finish(word: string): Promise<Watched> {
    const start = performance.now();
    do {
      const watched = await still();
      if (probe.shows(word)) return watched;
    } while (performance.now() - start < 60_000);
    throw new Error("The end of the reply is not on screen.");
  },

  /** Whether this word of the transcript is on screen. */
  shows(word: string): boolean {
    const walker = document.createTreeWalker(document.querySelector("[role=log]") as Element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const at = (walker.currentNode as Text).data.indexOf(word);
      if (at < 0) continue;
      const range = new Range();
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + word.length);
      const { top, bottom } = range.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    }
    return false;
  },
};

declare global {
  interface Window {
    probe: typeof probe;
  }
}
window.probe = probe;
