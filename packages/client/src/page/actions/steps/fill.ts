import { closest } from "../../dom/flat-tree.js";
import { quote } from "../../outline/describe-element.js";
import {
  EDITOR,
  fieldOf,
  fieldsIn,
  findAll,
  LIST_FIELD,
  SECTION,
  sectionsOf,
  TEXT_BOX,
  TOGGLE,
  textsIn,
} from "../fields.js";
import { blur, fire, focus, focusedIn, hasFocus, setValue } from "../input/events.js";
import { edit, pressKey, shortcut } from "../input/keyboard.js";
import { clickAt, coordinatesOf } from "../input/pointer.js";
import { reach } from "../reach.js";
import { refuseIfForbidden } from "../rules.js";
import { type Change, letPageReact, pause, type StepContext, StepFailure, waitFor } from "../step-context.js";
import { showsValue } from "../wording.js";
import { choose } from "./choose.js";
import { datePartsFor, isSamePart, readSections, typeSections } from "./date-sections.js";
import { stateOf } from "./pointer-steps.js";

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
const COMPARED = 100;
const MAX_SLIDER_KEYS = 300;

/** One kind of field: how to read it, and the ways to write it, in the order that they are tried. */
interface Filler {
  read(): string;
  shows(value: string): boolean;
  writers: ((value: string, context: StepContext) => unknown)[];
  /** Runs once the field has been left. */
  commit?(): void;
  /** For undo, where writing the old text would lose its formatting, or the part that was not drawn. */
  restore?(): void;
}

export interface FillOptions {
  /** The next step presses a key here, so the field is not left. */
  keepsFocus?: boolean;
}

export async function fill(
  target: Element,
  value: string,
  context: StepContext,
  { keepsFocus }: FillOptions = {},
): Promise<Change> {
  const field = fieldOf(target);
  if (!field && target.matches("[role=gridcell]")) return fillCell(target, value, context);
  if (field?.matches(LIST_FIELD) && !field.matches(`${TEXT_BOX}, ${EDITOR}`)) return choose(field, value, context);
  if (!field) throw new StepFailure("The target is not a field. Use click or choose.");
  const masks = context.findMasks();
  const whole = (field.matches(SECTION) && dateFieldAround(field)) || field;
  for (const part of [field, ...findAll(whole, "[data-copilot-readonly]")]) refuseIfForbidden(part, masks);
  if (masks.touches(whole)) throw new StepFailure("Part of the field is masked. Ask the person to do this themselves.");
  if (field.matches("[readonly], [aria-readonly=true]")) throw new StepFailure("The field is read-only.");

  const filler = fillerFor(target, field, value);
  const before = filler.read();
  // Leaving a search box would close the list that typing has opened.
  await write(field, filler, value, context, keepsFocus || field.matches("[role=combobox], [aria-autocomplete]"));
  return {
    field,
    holds: () => filler.shows(value),
    async undo(later) {
      if (filler.read() === before) return;
      if (!filler.restore) return write(field, filler, before, later, false);
      filler.restore();
      await letPageReact(later.signal);
      // An editor's own undo may go back further than our step.
      if (!(await waitFor(() => beginsAlike(filler.read(), before), later.signal)))
        throw new StepFailure("The editor did not undo.");
    },
  };
}

/** An editor may draw more or less of a long text than it did before. */
function beginsAlike(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) > COMPARED && a.slice(0, COMPARED) === b.slice(0, COMPARED));
}

async function write(
  field: Element,
  filler: Filler,
  value: string,
  context: StepContext,
  keepsFocus: boolean,
): Promise<void> {
  const { signal } = context;
  for (const writer of filler.writers) {
    await writer(value, context);
    // The app must have drawn the new value before it hears that the field was left.
    await pause(0, signal);
    if (!keepsFocus) blur(field);
    filler.commit?.();
    await letPageReact(signal);
    if (await waitFor(() => filler.shows(value), signal, 300)) return;
  }
  const shown = filler.read();
  const line = { text: `The field shows ${quote(shown)}`, shown, nodes: [field] };
  throw new StepFailure("The field did not take the value.", context.findMasks().touches(field) ? [] : [line]);
}

function fillerFor(target: Element, field: Element, value: string): Filler {
  if (field.matches(TOGGLE)) return toggleFiller(target, value);
  if (field.matches(TEXT_BOX)) return textBoxFiller(field as HTMLInputElement, value);
  if (field.matches("[role=slider]")) return sliderFiller(field, value);
  if (field.matches(SECTION) || sectionsOf(field).length > 0) return sectionFiller(field, value);
  if (field.matches(EDITOR)) return editorFiller(field as HTMLElement);
  throw new StepFailure("The target cannot be filled. Use click or choose.");
}

function toggleFiller(target: Element, value: string): Filler {
  if (!/^(true|false)$/.test(value)) throw new StepFailure('A checkbox or switch takes "true" or "false".');
  const read = (): string => stateOf(fieldOf(target) ?? target) ?? "";
  return {
    read,
    shows: (wanted) => read() === wanted,
    writers: [async (wanted, context) => read() === wanted || clickAt(await reach(target, context))],
  };
}

function textBoxFiller(field: HTMLInputElement, value: string): Filler {
  const format = FORMATS[field.type];
  const asWritten = (text: string): string => (field.type === "datetime-local" ? text.replace(" ", "T") : text);
  // The browser drops or rounds what a field cannot hold. A copy shows that before the old value is lost.
  const copy = field.cloneNode() as HTMLInputElement;
  copy.value = asWritten(value);
  if (format && !showsValue(copy.value, asWritten(value))) throw new StepFailure(`The field takes ${format}.`);
  if (field.maxLength >= 0 && value.length > field.maxLength) {
    throw new StepFailure(`The field takes at most ${field.maxLength} characters.`);
  }

  let isChangeDue = false;
  const noteChange = (): boolean => (isChangeDue = false);

  function paste(text: string): void {
    field.addEventListener("change", noteChange, { once: true });
    focus(field);
    field.select();
    const init = { inputType: text ? "insertText" : "deleteContentBackward", data: text || null };
    // Some widgets take input as the person's only after a key, and note the selection then.
    fire(field, "KeyboardEvent", "keydown", { key: "Unidentified" });
    // An edit gives the app a trusted event. It cannot set a date or a range, and is slow over many lines.
    const canEdit = !format && !text.includes("\n") && hasFocus(field);
    if (canEdit) edit(field, init.inputType, text ? "insertText" : "delete", text);
    else if (fire(field, "InputEvent", "beforeinput", init)) {
      setValue(field, asWritten(text));
      fire(field, "InputEvent", "input", init);
    }
    fire(field, "KeyboardEvent", "keyup", { key: "Unidentified" });
    isChangeDue = canEdit;
    if (!canEdit) fire(field, "Event", "change");
  }

  /** After an edit the browser sends `change` itself, but only if the field is left while the window has the focus. */
  function commit(): void {
    if (isChangeDue) fire(field, "Event", "change");
    isChangeDue = false;
  }

  /** For masks that take one character at a time. */
  async function type(text: string, { signal }: StepContext): Promise<void> {
    if (format || text.length > MAX_TYPED || text.includes("\n")) return;
    paste("");
    for (const character of text) {
      await pause(0, signal);
      pressKey(field, character);
    }
  }

  return {
    read: () => field.value,
    shows: (text) => showsValue(field.value, asWritten(text)),
    writers: [paste, type],
    commit,
  };
}

function sliderFiller(slider: Element, value: string): Filler {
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
        await pause(0, signal);
        if (!(await waitFor(() => now() !== from, signal, 0))) break;
      }
    }
  }

  return { read: () => String(now()), shows: (text) => now() === Number(text), writers: [slide] };
}

function dateFieldAround(section: Element): Element | undefined {
  return closest(section, (at) => sectionsOf(at).length > 0);
}

function sectionFiller(field: Element, value: string): Filler {
  // A whole date that is meant for one section is meant for its field.
  const group = /\d\D+\d/.test(value) ? dateFieldAround(field) : undefined;
  const sections = (): Element[] => ((group ?? field).matches(SECTION) ? [field] : sectionsOf(group ?? field));
  const partsFor = (text: string): string[] => datePartsFor(sections(), text);
  partsFor(value);
  const read = (): string => readSections(sections()).join(" ").trim();
  return {
    read,
    shows(text) {
      const shown = readSections(sections());
      return partsFor(text).every((part, at) => isSamePart(shown[at] ?? "", part));
    },
    writers: [(text, { signal }) => typeSections(sections(), partsFor(text), signal)],
  };
}

function editorFiller(editor: HTMLElement): Filler {
  const read = (): string => textsIn(editor, "[aria-hidden=true], [contenteditable=false]").join(" ");
  const content = [...editor.childNodes].map((node) => node.cloneNode(true));

  async function replace(text: string, { signal }: StepContext): Promise<void> {
    focus(editor);
    // An editor that draws only part of its text must select the rest itself.
    if (!pressKey(editor, shortcut("a"))) editor.ownerDocument.getSelection()?.selectAllChildren(editor);
    await letPageReact(signal);
    if (!text) return void pressKey(editor, "Backspace");
    // Pasted, because an editor would close the brackets and indent the lines of what is typed.
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    if (fire(editor, "ClipboardEvent", "paste", { clipboardData })) edit(editor, "insertText", "insertText", text);
  }

  function restore(): void {
    focus(editor);
    // Back to the start, which is the part that can be compared.
    if (pressKey(editor, shortcut("z"))) return void pressKey(editor, shortcut("Home"));
    editor.replaceChildren(...content);
    fire(editor, "InputEvent", "input", { inputType: "historyUndo" });
  }

  return { read, shows: (text) => showsValue(read(), text), writers: [replace], restore };
}

/** A grid's cell becomes a field on a double click, and takes the value on Enter. */
async function fillCell(cell: Element, value: string, context: StepContext): Promise<Change> {
  const { signal } = context;
  const read = (): string => textsIn(cell, "[aria-hidden=true]").join(" ");
  const before = read();
  const spot = await reach(cell, context);
  await clickAt(spot);
  await clickAt(spot, { detail: 2 });
  fire(spot.receiver, "MouseEvent", "dblclick", { ...coordinatesOf(spot), detail: 2 });
  const editor = await waitFor(() => fieldsIn(cell)[0], signal);
  if (!editor) throw new StepFailure("The cell was double-clicked, but it did not become a field.");
  const finish = (key: string): unknown => pressKey(focusedIn(cell.ownerDocument) === editor ? editor : cell, key);
  try {
    await fill(editor, value, context, { keepsFocus: true });
  } catch (failure) {
    finish("Escape");
    throw failure;
  }
  // Only the grid is told of this Enter. As a default action it would send a form around the grid.
  fire(editor, "KeyboardEvent", "keydown", { key: "Enter", code: "Enter", keyCode: 13 });
  await letPageReact(signal);
  const holds = (): boolean => !editor.isConnected && showsValue(read(), value);
  if (!(await waitFor(holds, signal))) throw new StepFailure("The cell did not take the value.");
  return { field: cell, holds, undo: (later) => fillCell(cell, before, later) };
}
