import { closest, parentOf } from "../../../dom/flat-tree.js";
import { controlBehind, isControl, roleOf } from "../../outline/roles.js";
import { findAll, isField, shellOf, stateOf } from "../fields.js";
import { fire, hasFocus } from "../input/events.js";
import { clickAt, coordinatesOf, hoverAt, pressPointer, RIGHT } from "../input/pointer.js";
import { isShown, type Spot } from "../rules.js";
import { confirm, confirmAnswer, StepChanged, type StepContext, StepFailure } from "../step-context.js";

/** Returns a check that throws once the control has other words than now, as a page can arrange during a press. */
export function guardName(target: Element): () => void {
  function words(): string {
    const caption = target.matches("[type=button], [type=submit]") ? (target as HTMLInputElement).value : "";
    return `${target.getAttribute("aria-label")} ${target.textContent} ${target.getAttribute("href")}${caption}`;
  }
  const before = words();
  const isNamedControl = isControl(roleOf(target)) && !isField(target);
  return () => {
    if (isNamedControl && words() !== before) throw new StepChanged();
  };
}

/** Clicks a checkbox, radio, switch or tab once. It may change only when the app's server has answered. */
export async function switchOver(target: Element, spot: Spot, context: StepContext): Promise<void> {
  const before = stateOf(target);
  await clickAt(spot, { beforeClick: guardName(target) });
  const hasSwitched = (): boolean => !isShown(target) || stateOf(target) !== before;
  await confirm(hasSwitched, context, "It was clicked, but its state did not change.");
}

export async function click(target: Element, spot: Spot, context: StepContext): Promise<void> {
  if ((controlBehind(target) ?? target).matches("[type=file]")) {
    throw new StepFailure("A file field takes attach, with a file of this chat. Otherwise ask the person to pick one.");
  }
  const state = stateOf(target);
  const staysOn = state === "true" && /^(radio|tab|menuitemradio|option)$/.test(roleOf(target));
  if (state !== undefined && !staysOn) return switchOver(target, spot, context);
  // A link to the page that is open has nothing to change.
  const isThere =
    target.matches("a[href]:not([href^='#'], [href=''])") && (target as HTMLAnchorElement).href === location.href;
  await clickAt(spot, { beforeClick: guardName(target) });
  await confirmAnswer(context, () => staysOn || isThere || (isField(target) && hasFocus(shellOf(target))));
}

export async function sendDoubleClick(target: Element, spot: Spot, guard: () => void = () => {}): Promise<void> {
  await clickAt(spot, { beforeClick: guard });
  try {
    guard();
  } catch {
    throw new StepFailure("The first click changed the target, so the second was not sent.", [], "doubtful");
  }
  const second = spot.receiver.isConnected ? spot : { ...spot, receiver: target };
  await clickAt(second, { detail: 2 });
  fire(second.receiver, "MouseEvent", "dblclick", { ...coordinatesOf(spot), detail: 2 });
}

export async function doubleClick(target: Element, spot: Spot, context: StepContext): Promise<void> {
  await sendDoubleClick(target, spot, guardName(target));
  await confirmAnswer(context);
}

export async function rightClick(spot: Spot, context: StepContext): Promise<void> {
  const release = pressPointer(spot, RIGHT);
  fire(spot.receiver, "PointerEvent", "contextmenu", { ...coordinatesOf(spot), button: RIGHT, pointerType: "mouse" });
  release();
  await confirm(context.hasAnswer, context, "The page has no menu of its own there.");
}

/** What a hover can bring out by style alone lies in or beside the target. */
function countShownNear(target: Element): number {
  const around = closest(target, "li, tr, [role=row]") ?? parentOf(target) ?? target;
  return findAll(around, "*").slice(0, 500).filter(isShown).length;
}

export async function hover(target: Element, spot: Spot, context: StepContext): Promise<void> {
  const before = countShownNear(target);
  hoverAt(spot);
  const hasTip = (): boolean => target.matches("[aria-expanded=true], [aria-describedby]");
  const hasAppeared = (): boolean => context.hasAnswer() || countShownNear(target) !== before || hasTip();
  await confirm(hasAppeared, context, "Nothing appeared under the pointer.");
}
