import type { Step } from "../plan.js";
import { reach, usableSpot } from "../reach.js";
import { refuseIfForbidden, scrollToShow } from "../rules.js";
import { type Change, pause, type StepContext } from "../step-context.js";
import { elementByReference } from "../targets.js";
import { choose } from "./choose.js";
import { drag } from "./drag.js";
import { fill } from "./fill.js";
import { click, doubleClick, hover, rightClick } from "./pointer-steps.js";
import { press } from "./press.js";
import { watchReaction } from "./reaction.js";
import { scroll } from "./scroll.js";

/** The ring needs this long to arrive, and the person to see where. */
const GLIDE_MS = 200;

export interface Performance {
  step: Step;
  next: Step | undefined;
  target: Element;
  /** Runs once the pointer is on the target. */
  onReady(): Promise<void>;
  /** Throws if the target is no longer what was approved. Nothing runs between it and the first event. */
  checkApproval(): void;
}

/** Does one step, and throws unless its effect can be read back. */
export async function perform(
  { step, next, target, onReady, checkApproval }: Performance,
  context: StepContext,
): Promise<Change | undefined> {
  const { action, value = "" } = step;
  if (action === "scroll") {
    refuseIfForbidden(target, context.findMasks());
    await scroll(target, step.value, context);
    return undefined;
  }

  const watching = new AbortController();
  try {
    const reaction = watchReaction(target, context, watching.signal);
    const options = { mayHoldControls: !/click|drag/.test(action) };
    scrollToShow(target);
    await pause(GLIDE_MS, context.signal);
    // For a hover, the pointer's arrival is the step itself.
    if (action === "hover") reaction.begin();
    await reach(target, context, options);
    await onReady();

    context.signal.throwIfAborted();
    checkApproval();
    const spot = usableSpot(target, context, options);
    if (action !== "hover") reaction.begin();
    switch (action) {
      case "fill":
        return await fill(target, value, context, { keepsFocus: next?.action === "press" });
      case "choose":
        return await choose(target, value, context);
      case "click":
        return void (await click(target, spot, reaction, context));
      case "double_click":
        return void (await doubleClick(target, spot, reaction));
      case "right_click":
        return void (await rightClick(spot, reaction));
      case "hover":
        return void (await hover(target, spot, reaction));
      case "press":
        return void (await press(target, value, reaction, context));
      case "drag":
        return void (await drag(target, spot, elementByReference(step.to ?? ""), context));
      case "wait_for":
        return undefined;
    }
  } finally {
    watching.abort();
  }
}
