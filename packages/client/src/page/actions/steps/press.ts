import { focus, focusedIn } from "../input/events.js";
import { defaultButtonOf, pressKey } from "../input/keyboard.js";
import { parseKey } from "../input/keys.js";
import { refuseIfForbidden } from "../rules.js";
import { type StepContext, StepFailure } from "../step-context.js";
import { guardName, NO_REACTION } from "./pointer-steps.js";
import type { Reaction } from "./reaction.js";

/** The key goes to the approved target itself, never to whatever else has the focus. */
export async function press(target: Element, key: string, reaction: Reaction, context: StepContext): Promise<void> {
  const receiver = (target as HTMLLabelElement).control ?? target;
  const button = parseKey(key)?.key === "Enter" ? defaultButtonOf(receiver) : undefined;
  if (button) refuseIfForbidden(button, context.findMasks());
  const guard = guardName(target);
  focus(receiver);
  await Promise.resolve();
  guard();
  const focused = focusedIn(target.ownerDocument);
  const isHandled = pressKey(receiver, key);
  if (!(await reaction.end(() => isHandled || focusedIn(target.ownerDocument) !== focused))) {
    throw new StepFailure(NO_REACTION);
  }
}
