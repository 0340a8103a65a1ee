import { closest, parentOf } from "../../dom/flat-tree.js";
import { controlBehind, isControl, roleOf } from "../../outline/roles.js";
import { findAll, isField, shellOf } from "../fields.js";
import { fire, hasFocus } from "../input/events.js";
import { clickAt, coordinatesOf, hoverAt, pressPointer, RIGHT } from "../input/pointer.js";
import { isShown, type Spot } from "../rules.js";
import { letPageReact, StepChanged, type StepContext, StepFailure, waitFor } from "../step-context.js";
import type { Reaction } from "./reaction.js";

export const NO_REACTION =
  "It was sent, but the page showed no reaction, so it may not have worked. Do not repeat it without checking.";

/** Whether a checkbox, radio, switch or tab is on. Undefined for anything else. */
export function stateOf(element: Element): string | undefined {
  const control = (controlBehind(element) ?? element) as HTMLInputElement;
  if (control.matches("input:is([type=checkbox], [type=radio])")) {
    return control.indeterminate ? "mixed" : String(control.checked);
  }
  return control.getAttribute(control.matches("[role=tab]") ? "aria-selected" : "aria-checked") ?? undefined;
}

/** Returns a check that throws once the control has other words than now, as a page can arrange during a press. */
export function guardName(target: Element): () => void {
  const words = (): string =>
    `${target.getAttribute("aria-label")} ${target.textContent} ${target.getAttribute("href")}`;
  const caption = (): string =>
    target.matches("[type=button], [type=submit]") ? (target as HTMLInputElement).value : "";
  const before = words() + caption();
  const isNamedControl = isControl(roleOf(target)) && !isField(target);
  return () => {
    if (isNamedControl && words() + caption() !== before) throw new StepChanged();
  };
}

export async function click(target: Element, spot: Spot, reaction: Reaction, { signal }: StepContext): Promise<void> {
  if ((controlBehind(target) ?? target).matches("[type=file]")) {
    throw new StepFailure("Only the person can pick a file. Ask them to.");
  }
  const before = stateOf(target);
  const staysOn = before === "true" && /^(radio|tab|menuitemradio|option)$/.test(roleOf(target));
  await clickAt(spot, { beforeClick: guardName(target) });
  if (staysOn) return;
  if (before === undefined) {
    if (!(await reaction.end(() => isField(target) && hasFocus(shellOf(target))))) throw new StepFailure(NO_REACTION);
    return;
  }
  const hasSwitched = (): boolean => !isShown(target) || stateOf(target) !== before;
  await letPageReact(signal);
  if (!(await waitFor(hasSwitched, signal))) throw new StepFailure("It was clicked, but its state did not change.");
}

export async function doubleClick(target: Element, spot: Spot, reaction: Reaction): Promise<void> {
  const guard = guardName(target);
  await clickAt(spot, { beforeClick: guard });
  try {
    guard();
  } catch {
    throw new StepFailure("The first click changed the target, so the second was not sent.");
  }
  const second = spot.receiver.isConnected ? spot : { ...spot, receiver: target };
  await clickAt(second, { detail: 2 });
  fire(second.receiver, "MouseEvent", "dblclick", { ...coordinatesOf(spot), detail: 2 });
  if (!(await reaction.end())) throw new StepFailure(NO_REACTION);
}

export async function rightClick(spot: Spot, reaction: Reaction): Promise<void> {
  const release = pressPointer(spot, RIGHT);
  fire(spot.receiver, "PointerEvent", "contextmenu", { ...coordinatesOf(spot), button: RIGHT, pointerType: "mouse" });
  release();
  if (!(await reaction.end())) throw new StepFailure("The page has no menu of its own there.");
}

/** What a hover can bring out by style alone lies in or beside the target. */
function countShownNear(target: Element): number {
  const around = closest(target, (at) => at.matches("li, tr, [role=row]")) ?? parentOf(target) ?? target;
  return findAll(around, "*").filter((element) => isShown(element)).length;
}

export async function hover(target: Element, spot: Spot, reaction: Reaction): Promise<void> {
  const before = countShownNear(target);
  hoverAt(spot);
  const hasTip = (): boolean => target.matches("[aria-expanded=true], [aria-describedby]");
  if (!(await reaction.end(() => countShownNear(target) !== before || hasTip()))) {
    throw new StepFailure("Nothing appeared under the pointer.");
  }
}
