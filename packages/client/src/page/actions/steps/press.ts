import { focus, focusedIn } from "../input/events.js";
import { defaultButtonOf, pressKey } from "../input/keyboard.js";
import { parseKey } from "../input/keys.js";
import { refuseIfForbidden } from "../rules.js";
import { confirmAnswer, type StepContext } from "../step-context.js";
import { guardName } from "./pointer-steps.js";

/** Where the focus, the caret and the selection are. Many a key changes nothing else. */
function caretIn(owner: Document): unknown[] {
  const focused = focusedIn(owner) as HTMLInputElement | undefined;
  return [focused, focused?.selectionStart, focused?.selectionEnd, owner.getSelection()?.toString()];
}

/** The key goes to the approved target itself, never to whatever else has the focus. */
export async function press(target: Element, key: string, context: StepContext): Promise<void> {
  const receiver = (target as HTMLLabelElement).control ?? target;
  const isEnter = parseKey(key)?.key === "Enter";
  const button = isEnter ? defaultButtonOf(receiver) : undefined;
  if (button) refuseIfForbidden(button, context.findMasks());
  const guard = guardName(target);
  focus(receiver);
  await Promise.resolve();
  guard();
  const before = caretIn(target.ownerDocument);
  const isHandled = pressKey(receiver, key);
  await confirmAnswer(context, () => isHandled || caretIn(target.ownerDocument).some((now, at) => now !== before[at]));
}
