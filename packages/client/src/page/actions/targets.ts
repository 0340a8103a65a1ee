import { closest, isInside } from "../dom/flat-tree.js";
import { identify, quote, textOf } from "../outline/describe-element.js";
import { usableElements } from "../outline/outline.js";
import { elementFor, referenceTo } from "../outline/references.js";
import { ENTRY, isControl, roleOf } from "../outline/roles.js";
import { settle } from "../outline/settle.js";
import type { Masks } from "../privacy/masks.js";
import type { SharedLine } from "../privacy/page-access.js";
import { fieldOf, fieldsIn, LIST_FIELD, MENU_BUTTON, OPEN_LIST } from "./fields.js";
import type { PageAction, PageStep, Step } from "./plan.js";
import { type StepContext, StepFailure, waitFor } from "./step-context.js";
import { bestMatches, isSameName, plainName } from "./wording.js";

const LOOK_UP_MS = 3000;
/** How long a near match waits for an exact one, as a dialog opens or a menu closes. */
const SECOND_LOOK_MS = 600;
const MAX_LISTED = 10;
/** A list item or an article can hold pages of text. Its start says which one it is. */
const MAX_ROW = 300;
const ROW = "tr, [role=row], li, [role=listitem], article, [role=article]";
const DIALOG = "dialog, [role=dialog], [role=alertdialog]";

export type Sighting = Pick<PageStep, "name" | "row" | "dialog"> & { role: string };

/** The element that a step on this one really works: the button around an icon, or the field in a wrapper. */
export function workedElement(element: Element, action: PageAction): Element {
  if (action === "fill" || action === "choose") {
    const field = element.matches(OPEN_LIST) || (element as HTMLLabelElement).control ? element : fieldOf(element);
    return field ?? element;
  }
  if (action === "scroll" || action === "wait_for" || isControl(roleOf(element))) return element;
  const around = closest(element, (at) => {
    const role = roleOf(at);
    return isControl(role) && role !== "clickable";
  });
  return around ?? element;
}

/** A list's button is often named by its label and its value together. The label is what stays the same. */
function withoutValue(element: Element, name: string, masks: Masks): string {
  const value = element.matches(LIST_FIELD) ? textOf(element, masks) : "";
  if (!value) return name;
  if (name.endsWith(value)) return name.slice(0, -value.length).trim() || name;
  return name.startsWith(value) ? name.slice(value.length).trim() : name;
}

export function rowAround(element: Element): Element | undefined {
  const holder = closest(element, (at) => at.matches(`${ROW}, ${DIALOG}`));
  return holder?.matches(ROW) ? holder : undefined;
}

/** With the values of its fields, which are all that tells the rows of an order form apart. */
export function rowText(row: Element, masks: Masks): string {
  const values = fieldsIn(row)
    .filter((field) => field.matches("input:not([type=checkbox], [type=radio]), textarea") && !masks.hides(field))
    .map((field) => (field as HTMLInputElement).value);
  const text = row.matches("tr, [role=row]") ? identify(row, masks, "row").name : textOf(row, masks);
  const whole = [text, ...values].filter(Boolean).join(" | ");
  return whole.length > MAX_ROW ? `${whole.slice(0, MAX_ROW)}…` : whole;
}

/** The element in the page's own words. */
export function sight(element: Element, masks: Masks): Sighting {
  const labelled = (element as HTMLLabelElement).control;
  const { role, name } = identify(labelled && !roleOf(element) ? labelled : element, masks);
  const rowElement = rowAround(element);
  const row = rowElement && rowElement !== element ? rowText(rowElement, masks) : "";
  const dialog = closest(element, (at) => at.matches(DIALOG));
  const heading = dialog?.querySelector("h1, h2, h3, h4, h5, h6, [role=heading]");
  return {
    role,
    name: withoutValue(element, name, masks),
    row: row && !isSameName(row, name) ? row : undefined,
    dialog: dialog && (identify(dialog, masks, "dialog").name || (heading ? textOf(heading, masks) : "")),
  };
}

export function isSameRole(role: string, wanted: string): boolean {
  return role === wanted || (ENTRY.test(role) && ENTRY.test(wanted));
}

function canTake(element: Element, { action }: Step): boolean {
  if (action === "fill") return fieldOf(element) !== undefined;
  if (action !== "choose") return true;
  return element.matches(`${OPEN_LIST}, ${MENU_BUTTON}`) || Boolean(fieldOf(element)?.matches(LIST_FIELD));
}

/** Whether an open modal dialog or menu has taken the element out of use. */
function isBehindModal(element: Element): boolean {
  if (closest(element, (at) => at.matches("[inert], [aria-hidden=true]"))) return true;
  const modals = [...document.querySelectorAll("dialog:modal, [aria-modal=true]")];
  const modal = modals.findLast((one) => one.checkVisibility({ visibilityProperty: true }));
  return modal !== undefined && !closest(element, (at) => at === modal || at.matches("[role=menu], [role=listbox]"));
}

function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  return items.some(test) ? items.filter(test) : items;
}

/** The elements that a step's name can mean, and whether they are more than a near match. */
export function matchesOf(step: Step, masks: Masks): { elements: Element[]; isExact: boolean } {
  const { name: wanted = "", role: wantedRole } = step;
  const part = plainName(wanted);
  const named = usableElements(masks, { fullPage: true })
    .filter(({ name }) => plainName(name).includes(part))
    .filter(
      ({ element, role }) =>
        canTake(element, step) && (!wantedRole || isSameRole(role, wantedRole) || takesValue(step)),
    )
    .map((one) => ({ ...one, names: [one.name, withoutValue(one.element, one.name, masks)] }));
  const reachable = named.filter(({ element }) => !isBehindModal(element));
  const inFront = bestMatches(reachable, wanted, ({ names }) => names);
  const best = inFront.length > 0 ? inFront : bestMatches(named, wanted, ({ names }) => names);
  const fitting = preferring(best, ({ role }) => role === wantedRole);
  const chosen = preferring(fitting, (one) => one.isControl);
  const elements = [...new Set(chosen.map(({ element }) => workedElement(element, step.action)))];
  return {
    // A cell and the text in it are one thing.
    elements: elements.filter((outer) => !elements.some((inner) => inner !== outer && isInside(inner, outer))),
    isExact: inFront.some(({ names }) => names.some((name) => isSameName(name, wanted))),
  };
}

/** Such an action says what kind of thing its target is. Its role is not compared, since libraries disagree on it. */
export function takesValue({ action }: Pick<Step, "action">): boolean {
  return action === "fill" || action === "choose";
}

export function elementByReference(reference: string): Element {
  try {
    return elementFor(reference);
  } catch {
    throw new StepFailure(
      `The reference ${JSON.stringify(reference)} is not on the page any more. Use a current one from read_page, or the target's name.`,
    );
  }
}

export async function findTarget(step: Step, { signal, findMasks }: StepContext): Promise<Element> {
  if (step.ref) return workedElement(elementByReference(step.ref), step.action);
  if (!step.name) return document.documentElement;

  let elements: Element[] = [];
  function look(): boolean {
    const matches = matchesOf(step, findMasks());
    elements = matches.elements;
    return matches.isExact && elements.length === 1;
  }
  if (!(await waitFor(look, signal, SECOND_LOOK_MS))) {
    await settle(signal);
    if (!look() && elements.length === 0) await waitFor(() => look() || elements.length > 0, signal, LOOK_UP_MS);
  }

  const [only] = elements;
  if (!only) {
    throw new StepFailure(
      `Nothing that ${step.action} can use has that name. It may have another name, need scrolling to, or be masked.`,
    );
  }
  if (elements.length === 1) return only;
  const masks = findMasks();
  const listed = elements.slice(0, MAX_LISTED).map((element) => candidateLine(element, masks));
  throw new StepFailure(`${elements.length} things fit that name. Use the ref of the right one.`, listed);
}

function candidateLine(element: Element, masks: Masks): SharedLine {
  const { role, name, row, dialog } = sight(element, masks);
  const place = row ?? dialog;
  return {
    text: `Fits: [${referenceTo(element)}] ${role} ${quote(name)}${place ? ` in ${quote(place)}` : ""}`,
    shown: place ? `${name} · ${place}` : name,
    nodes: [rowAround(element) ?? element],
  };
}
