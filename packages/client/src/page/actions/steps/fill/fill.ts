import { drawn } from "../../../activity/clock.js";
import { quote } from "../../../outline/describe-element.js";
import {
  EDITOR,
  fieldOf,
  fieldsIn,
  findAll,
  LIST_FIELD,
  SECTION,
  sectionsOf,
  stateOf,
  TEXT_BOX,
  TOGGLE,
  TYPED,
  textsIn,
} from "../../fields.js";
import { blur, fire, focusedIn } from "../../input/events.js";
import { pressKey } from "../../input/keyboard.js";
import type { Step } from "../../plan.js";
import { reach } from "../../reach.js";
import { refuseIfForbidden } from "../../rules.js";
import { confirm, type FieldChange, type StepContext, StepFailure } from "../../step-context.js";
import { holdsWords } from "../../targets/names.js";
import { showsValue } from "../../values/shows-value.js";
import { choose } from "../choose/choose.js";
import { sendDoubleClick, switchOver } from "../pointer-steps.js";
import { dateFieldAround, sectionFiller } from "./date-sections.js";
import { editorFiller } from "./editor.js";
import type { Filler } from "./filler.js";
import { UnknownNotation } from "./notation.js";
import { sliderFiller } from "./slider.js";
import { suggestionsOf } from "./suggestions.js";
import { textBoxFiller } from "./text-box.js";

const COMPARED = 100;
/** Room for the cross that removes a chip. */
const MAX_CHIP_EXTRA = 3;

/** `next` is the step that follows, which may need the field to keep the focus. */
export async function fill(target: Element, value: string, context: StepContext, next?: Step): Promise<FieldChange> {
  const field = fieldOf(target);
  if (!field && target.matches("[role=gridcell]")) return fillCell(target, value, context);
  if (field?.matches(LIST_FIELD) && !field.matches(TYPED)) return choose(field, value, context);
  if (!field) throw new StepFailure("The target is not a field. Use click or choose.");
  const masks = context.findMasks();
  const whole = (field.matches(SECTION) && dateFieldAround(field)) || field;
  for (const part of [field, ...findAll(whole, "[data-copilot-readonly]")]) refuseIfForbidden(part, masks);
  if (masks.touches(whole)) throw new StepFailure("Part of the field is masked. Ask the person to do this themselves.");
  if (field.matches("[readonly], [aria-readonly=true]")) {
    throw new StepFailure("The field cannot be typed in. It may open a list or a calendar on a click.");
  }
  if (field.matches(TOGGLE)) return fillToggle(target, field, value, context);

  const filler = fillerFor(field, value);
  const before = filler.read();
  const suggestions = field.matches(TEXT_BOX) && value ? suggestionsOf(field, value, context) : undefined;
  let chip: Element | undefined;
  // Some fields turn their text into a chip beside them.
  const isChipText = (text: string): boolean => text.length <= value.length + MAX_CHIP_EXTRA && holdsWords(text, value);
  const isChip = (one: Element): boolean =>
    one.isConnected && !one.contains(field) && textsIn(one, "[role=option]").some(isChipText);
  function holds(): boolean {
    if (value && !filler.read()) chip ??= [...context.touched].find(isChip);
    return chip ? chip.isConnected : filler.shows(value);
  }

  async function putBack(later: StepContext): Promise<void> {
    if (filler.read() === before) return;
    if (filler.restore) await filler.restore();
    else await write(filler, before, () => filler.shows(before), later);
    await drawn();
    blur(field as Element);
    // An editor's own undo may go back further than our step.
    await confirm(
      () => beginsAlike(filler.read(), before) || filler.shows(before),
      later,
      "The field did not take its old value.",
    );
  }

  function undo(later: StepContext): Promise<void> {
    return chip ? Promise.reject(new StepFailure("A chip stays.")) : putBack(later);
  }

  try {
    await write(filler, value, holds, context);
    const chosen = holds() && next?.action !== "press" ? await suggestions?.(next) : undefined;
    if (typeof chosen === "object") return { ...chosen, before };
    if (holds() && next?.action !== "press" && chosen !== "left open") blur(field);
    await context.rest({ until: holds });
    if (holds()) return { field, before, holds, undo };
  } catch (thrown) {
    if (thrown instanceof UnknownNotation) await putBack(context);
    throw thrown;
  }

  const shown = filler.read();
  const evidence = context.findMasks().touches(field)
    ? []
    : [{ text: `The field shows ${quote(shown)}`, shown, nodes: [field] }];
  // Some fields save what they are given and empty themselves, as one for a barcode does.
  if (!shown && context.hasWritten())
    throw new StepFailure("The app sent something to its server, and emptied the field.", [], "doubtful");
  const isRestored = await putBack(context).then(
    () => true,
    () => false,
  );
  const advice = suggestions && field.matches(LIST_FIELD) ? " It takes only its own options: use choose." : "";
  throw new StepFailure(
    `The field did not take the value, and ${isRestored ? "has its old one again" : "has lost its old one"}.${advice}`,
    evidence,
  );
}

/** An editor may draw more or less of a long text than it did before. */
function beginsAlike(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) > COMPARED && a.slice(0, COMPARED) === b.slice(0, COMPARED));
}

/** Stops at the first way of writing that the field takes. It does not leave the field. */
async function write(filler: Filler, value: string, holds: () => boolean, context: StepContext): Promise<void> {
  for (const writer of filler.writers) {
    await writer(value, context);
    // The app must have drawn the new value before it hears that the field was left.
    await drawn();
    if (!holds()) await context.rest({ isBrief: true });
    if (holds() || (context.hasWritten() && !filler.read())) return;
  }
}

function fillerFor(field: Element, value: string): Filler {
  if (field.matches(TEXT_BOX)) return textBoxFiller(field as HTMLInputElement, value);
  if (field.matches("[role=slider]")) return sliderFiller(field, value);
  if (field.matches(SECTION) || sectionsOf(field).length > 0) return sectionFiller(field, value);
  if (field.matches(EDITOR)) return editorFiller(field as HTMLElement);
  throw new StepFailure("The target cannot be filled. Use click or choose.");
}

async function fillToggle(target: Element, field: Element, value: string, context: StepContext): Promise<FieldChange> {
  if (!/^(true|false)$/.test(value)) throw new StepFailure('A checkbox or switch takes "true" or "false".');
  const before = stateOf(field) ?? "";
  async function set(state: string, during: StepContext): Promise<void> {
    const clicked = stateOf(target) === undefined ? field : target;
    if (stateOf(field) !== state) await switchOver(clicked, await reach(clicked, during), during);
    if (field.isConnected && stateOf(field) !== state) throw new StepFailure("It was clicked, but took another state.");
  }
  await set(value, context);
  return { field, before, holds: () => stateOf(field) === value, undo: (later) => set(before, later) };
}

/** A grid's cell becomes a field on a double click, and takes the value on Enter. */
async function fillCell(cell: Element, value: string, context: StepContext): Promise<FieldChange> {
  const read = (): string => textsIn(cell, "[aria-hidden=true]").join(" ");
  const before = read();
  await sendDoubleClick(cell, await reach(cell, context));
  await confirm(
    () => fieldsIn(cell).length > 0,
    context,
    "The cell was double-clicked, but it did not become a field.",
  );
  const editor = fieldsIn(cell)[0] as Element;
  try {
    await fill(editor, value, context, { action: "press" });
  } catch (failure) {
    pressKey(focusedIn(cell.ownerDocument) === editor ? editor : cell, "Escape");
    throw failure;
  }
  // Only the grid is told of this Enter. As a default action it would send a form around the grid.
  fire(editor, "KeyboardEvent", "keydown", { key: "Enter", code: "Enter", keyCode: 13 });
  const holds = (): boolean => !editor.isConnected && showsValue(read(), value);
  await confirm(holds, context, "The cell did not take the value.");
  return { field: cell, before, holds, undo: (later) => fillCell(cell, before, later) };
}
