// A keyboard. The browser does nothing for a key that a script sends, so the common default actions are done here.

import { send } from "../../activity/motion.js";
import { EDITOR, findAll, TEXT_BOX, TYPED } from "../fields.js";
import { FOCUSABLE, fire, focus, hasFocus } from "./events.js";
import { type Key, parseKey } from "./keys.js";
import { payChange } from "./owed-change.js";

const PRESSED_BY_ENTER = "button, a[href], summary, [type=submit], [type=button], [type=reset], [type=image]";
const PRESSED_BY_SPACE = "button, summary, [type=checkbox], [type=radio], [type=submit], [type=button], [type=reset]";
const FORMAT_BY_KEY: Record<string, string> = { b: "Bold", i: "Italic", u: "Underline" };

export function shortcut(letter: string): string {
  return `${/Mac|iPhone|iPad/.test(navigator.platform) ? "Meta" : "Control"}+${letter}`;
}

/** Sends the events of a key going down. False if the page took the key for itself. */
export function holdKey(element: Element, key: Key): boolean {
  const charCode = key.key === "Enter" ? 13 : [...key.key].length === 1 ? key.key.codePointAt(0) : 0;
  const typed = { ...key, charCode, keyCode: charCode, which: charCode };
  return (
    fire(element, "KeyboardEvent", "keydown", { ...key, which: key.keyCode }) &&
    (!isPlain(key) || !charCode || fire(element, "KeyboardEvent", "keypress", typed))
  );
}

export function releaseKey(element: Element, key: Key): void {
  fire(element, "KeyboardEvent", "keyup", { ...key, which: key.keyCode });
}

/** Presses and releases a key. True if the page handled it itself. */
export function pressKey(element: Element, written: string): boolean {
  const key = parseKey(written);
  if (!key) return false;
  const isUnhandled = holdKey(element, key);
  if (isUnhandled) send(() => (isPlain(key) ? doDefault(element, key) : doShortcut(element, key)));
  releaseKey(element, key);
  return !isUnhandled;
}

function isPlain({ ctrlKey, metaKey, altKey }: Key): boolean {
  return !ctrlKey && !metaKey && !altKey;
}

/** Edits at the caret as typing would. */
export function edit(element: Element, inputType: string, command: string, data?: string): void {
  // The command goes to whatever has the focus, and the page may have moved that.
  const mayEdit = fire(element, "InputEvent", "beforeinput", { inputType, data }) && hasFocus(element);
  // The only way to edit that keeps the caret, the length limit and the browser's own undo.
  if (mayEdit) send(() => element.ownerDocument.execCommand(command, false, data));
}

/** The button that Enter in this field presses. */
export function defaultButtonOf(element: Element): HTMLElement | undefined {
  const form = element.localName === "input" ? (element as HTMLInputElement).form : undefined;
  // A form's own list of its elements leaves out image buttons.
  const buttons = form ? (form.getRootNode() as Document).querySelectorAll<HTMLButtonElement>("button, input") : [];
  return [...buttons].find((one) => one.form === form && isSubmitButton(one));
}

export function isSubmitButton(element: Element): boolean {
  return element.matches("button, input") && /^(submit|image)$/.test((element as HTMLButtonElement).type);
}

function doShortcut(element: Element, { key, altKey, shiftKey }: Key): void {
  if (altKey || shiftKey) return;
  const format = FORMAT_BY_KEY[key];
  if (key === "a" && element.matches(TEXT_BOX)) (element as HTMLInputElement).select();
  else if (!element.matches(":read-write:not(input, textarea)")) return;
  else if (key === "a") element.ownerDocument.getSelection()?.selectAllChildren(element.closest(EDITOR) ?? element);
  else if (format) edit(element, `format${format}`, format);
}

function doDefault(element: Element, { key, shiftKey }: Key): void {
  const takesText = element.matches(TYPED);
  if (element.matches(key === "Enter" ? PRESSED_BY_ENTER : key === " " ? PRESSED_BY_SPACE : ":not(*)")) {
    (element as HTMLElement).click();
  } else if (key === "Enter" && element.localName === "input") submitFrom(element as HTMLInputElement);
  else if (key === "Tab") moveFocus(element, shiftKey ? -1 : 1);
  else if (key === "Escape") closeAround(element);
  else if (!takesText) return;
  else if (key === "Enter") {
    const kind = shiftKey || element.localName === "textarea" ? "insertLineBreak" : "insertParagraph";
    edit(element, kind, kind);
  } else if (key === "Backspace") edit(element, "deleteContentBackward", "delete");
  else if (key === "Delete") edit(element, "deleteContentForward", "forwardDelete");
  else if ([...key].length === 1) edit(element, "insertText", "insertText", key);
}

function submitFrom(field: HTMLInputElement): void {
  payChange(field);
  const button = defaultButtonOf(field);
  if (button) button.click();
  else if (field.form?.querySelectorAll(TEXT_BOX).length === 1) field.form.requestSubmit();
}

function moveFocus(from: Element, by: number): void {
  const stops = (findAll(from.ownerDocument, FOCUSABLE) as HTMLElement[]).filter(
    (one) => one === from || (one.tabIndex >= 0 && !one.matches(":disabled") && one.checkVisibility()),
  );
  const next = stops[stops.indexOf(from as HTMLElement) + by];
  if (next) focus(next);
}

function closeAround(element: Element): void {
  const popover = element.ownerDocument.querySelector<HTMLElement>(":popover-open:not([popover=manual])");
  const dialog = element.closest<HTMLDialogElement>("dialog:modal");
  if (popover) popover.hidePopover();
  else if (dialog?.matches(":not([closedby=none i])") && fire(dialog, "Event", "cancel", { bubbles: false }))
    dialog.close();
}
