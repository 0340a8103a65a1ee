// Keys that are commands to the app, and not text or a way to get about.
import { closest } from "../../dom/flat-tree.js";
import { EDITOR, TYPED } from "../../page/actions/fields.js";
import { DIALOG } from "../../page/actions/targets/rows.js";
import { typedText } from "./read-step.js";

export interface Command {
  /** As a `press` takes it. */
  key: string;
  /** Whether the app took it as one. Ask once the app has heard of it. */
  wasTaken?(): boolean;
}

export function keyName({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const held = [ctrlKey && "Control", metaKey && "Meta", shiftKey && "Shift"];
  return [...held, key.length === 1 ? key.toUpperCase() : key].filter(Boolean).join("+");
}

/** A plain letter or digit is never one, since a keypad that the app draws itself may be taking a secret. */
export function commandOf(target: Element, event: KeyboardEvent): Command | undefined {
  const key = keyName(event);
  const isEditor = target.matches(EDITOR);
  const isHeld = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (event.repeat) return undefined;
  if (key === "Escape") {
    const closes = closest(target, `${DIALOG}, [role=menu], [role=listbox], [aria-expanded=true]`);
    return closes?.matches(`${DIALOG}, [role=menu]`) ? { key } : undefined;
  }
  // In an editor the others give the text its form, and anywhere they copy, paste and undo.
  if (isHeld && (isEditor ? /^(s|Enter)$/ : /^([^acvxyz ]|Enter)$/i).test(event.key))
    return { key, wasTaken: () => event.defaultPrevented };
  if (key === "Enter" && (isEditor || target.localName === "textarea")) {
    const text = typedText(target);
    const wasSent = (now = typedText(target)): boolean => !now || (!isEditor && now === text);
    return text ? { key, wasTaken: () => event.defaultPrevented && wasSent() } : undefined;
  }
  return /^(Delete|F2)$/.test(key) && !target.matches(TYPED) ? { key } : undefined;
}
