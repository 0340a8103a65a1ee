import { drawn, nextTask } from "../../../activity/clock.js";
import { fire, focus, hasFocus, setValue } from "../../input/events.js";
import { edit, holdKey, pressKey, releaseKey } from "../../input/keyboard.js";
import { parseKey } from "../../input/keys.js";
import { oweChange } from "../../input/owed-change.js";
import { StepFailure } from "../../step-context.js";
import { showsValue } from "../../values/shows-value.js";
import type { Filler } from "./filler.js";
import { notationOf } from "./notation.js";

const FORMATS: Record<string, string> = {
  date: "a date such as 2030-12-31",
  time: "a time such as 14:30",
  "datetime-local": "a date and time such as 2030-12-31T14:30",
  month: "a month such as 2030-12",
  week: "a week such as 2030-W52",
  color: "a colour such as #336699",
  number: "a plain number such as 1200.5",
  range: "a number within its range and steps",
};
const MAX_TYPED = 64;

function canType(text: string): boolean {
  return text.length <= MAX_TYPED && !text.includes("\n");
}

/** Replaces the text in one edit. An app that goes by keys hears each. False if it took one for itself. */
function paste(field: HTMLInputElement, text: string, { sendsKeys = true } = {}): boolean {
  const isNative = field.type in FORMATS;
  focus(field);
  field.select();
  const written = sendsKeys && !isNative && canType(text) ? [...(field.value && !text ? ["Backspace"] : text)] : [];
  const keys = written.flatMap((one) => parseKey(one) ?? []);
  // Some widgets take input as the person's only after a key, and note the selection then.
  if (keys.length === 0) fire(field, "KeyboardEvent", "keydown", { key: "Unidentified" });
  if (!keys.every((key) => holdKey(field, key))) return false;

  const init = { inputType: text ? "insertText" : "deleteContentBackward", data: text || null };
  // An edit gives the app a trusted event. It cannot set a date or a range, and is slow over many lines.
  if (!isNative && !text.includes("\n") && hasFocus(field)) {
    field.select();
    edit(field, init.inputType, text ? "insertText" : "delete", text);
    oweChange(field);
  } else if (fire(field, "InputEvent", "beforeinput", init)) {
    setValue(field, text);
    fire(field, "InputEvent", "input", init);
    fire(field, "Event", "change");
  }
  const last = keys.at(-1);
  if (last) releaseKey(field, last);
  else fire(field, "KeyboardEvent", "keyup", { key: "Unidentified" });
  return true;
}

/** For masks that take one character at a time. */
async function typeKeys(field: HTMLInputElement, text: string): Promise<void> {
  if (!canType(text)) return;
  if (field.value) paste(field, "") || paste(field, "", { sendsKeys: false });
  for (const character of text) {
    await nextTask();
    pressKey(field, character);
  }
}

/** A field of the browser's own takes one format everywhere. */
function nativeFiller(field: HTMLInputElement, value: string, format: string): Filler {
  const asWritten = (text: string): string => (field.type === "datetime-local" ? text.replace(" ", "T") : text);
  // The browser drops or rounds what a field cannot hold. A copy shows that before the old value is lost.
  const copy = field.cloneNode() as HTMLInputElement;
  copy.value = asWritten(value);
  const shows = (shown: string, text: string): boolean =>
    shown.toLowerCase() === asWritten(text).toLowerCase() ||
    (shown !== "" && text !== "" && Number(shown) === Number(text));
  if (!shows(copy.value, value)) throw new StepFailure(`The field takes ${format}.`);
  return {
    read: () => field.value,
    shows: (text) => shows(field.value, text),
    writers: [(text) => paste(field, asWritten(text))],
  };
}

export function textBoxFiller(field: HTMLInputElement, value: string): Filler {
  const format = FORMATS[field.type];
  if (format) return nativeFiller(field, value, format);
  if (field.maxLength >= 0 && value.length > field.maxLength) {
    throw new StepFailure(`The field takes at most ${field.maxLength} characters.`);
  }
  const before = field.value;
  const notation = notationOf(field, value);

  async function tryOut(text: string): Promise<string> {
    paste(field, text, { sendsKeys: false });
    await drawn();
    return field.value;
  }

  async function enter(text: string): Promise<void> {
    if (!paste(field, text)) await typeKeys(field, text);
  }

  return {
    read: () => field.value,
    shows: (text) => (text === value ? notation.isShown() : showsValue(field.value, text)),
    writers: [async () => enter(await notation.text(tryOut)), () => typeKeys(field, notation.secondText())],
    restore: () => paste(field, before, { sendsKeys: false }),
  };
}
