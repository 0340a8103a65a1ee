// Working a list's options, and its search box.
import { stateOf } from "../../fields.js";
import { fire, focus, setValue } from "../../input/events.js";
import { clickAt } from "../../input/pointer.js";
import { reach } from "../../reach.js";
import type { StepContext } from "../../step-context.js";
import { guardName } from "../pointer-steps.js";

export const NOT_TAKEN = "The option was picked, but the field did not take it.";

export function isChosen(option: Element): boolean {
  return (stateOf(option) ?? option.getAttribute("aria-selected")) === "true";
}

export async function clickOption(option: Element, context: StepContext): Promise<void> {
  const guard = guardName(option);
  const spot = await reach(option, context);
  guard();
  await clickAt(spot);
}

export function typeInto(box: Element, text: string): void {
  focus(box);
  fire(box, "KeyboardEvent", "keydown", { key: "Unidentified" });
  setValue(box, text);
  fire(box, "InputEvent", "input", { inputType: text ? "insertText" : "deleteContentBackward", data: text });
  fire(box, "KeyboardEvent", "keyup", { key: "Unidentified" });
}
