import { nextTask, waitFor } from "../../../activity/clock.js";
import { focus } from "../../input/events.js";
import { pressKey } from "../../input/keyboard.js";
import { type StepContext, StepFailure } from "../../step-context.js";
import type { Filler } from "./filler.js";

const MAX_SLIDER_KEYS = 300;

export function sliderFiller(slider: Element, value: string): Filler {
  const number = (name: string, otherwise: number): number => Number(slider.getAttribute(name) ?? otherwise);
  const [least, most] = [number("aria-valuemin", 0), number("aria-valuemax", 100)];
  if (!(value.trim() && Number(value) >= least && Number(value) <= most)) {
    throw new StepFailure("The slider takes a number within its range.");
  }
  const now = (): number => number("aria-valuenow", least);

  async function slide(text: string, { signal }: StepContext): Promise<void> {
    focus(slider);
    const wanted = Number(text);
    // Large steps until it has passed the value, then small ones back to it.
    for (const [up, down] of [
      ["PageUp", "PageDown"],
      ["ArrowUp", "ArrowDown"],
      ["ArrowRight", "ArrowLeft"],
    ] as const) {
      const side = Math.sign(wanted - now());
      for (let presses = 0; side !== 0 && Math.sign(wanted - now()) === side && presses < MAX_SLIDER_KEYS; presses++) {
        const from = now();
        pressKey(slider, side > 0 ? up : down);
        await nextTask();
        if (!(await waitFor(() => now() !== from, signal, 0))) break;
      }
    }
  }

  return { read: () => String(now()), shows: (text) => now() === Number(text), writers: [slide] };
}
