// Which steps need the person's approval, and whether a step is still the one that they approved.
import { CopilotError } from "#core/errors";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { CELL, ENTRY } from "../outline/roles.js";
import type { Masks } from "../privacy/masks.js";
import { fieldOf, LIST_FIELD } from "./fields.js";
import { type PageActionOptions, type PageStep, PLAN_TOPIC, type PlanQuestion, type Step } from "./plan.js";
import { linkAround } from "./rules.js";
import { elementByReference, isSameRole, rowAround, rowText, sight, takesValue } from "./targets.js";
import { isSameName } from "./wording.js";

/** These only look. They change nothing in the app. */
const HARMLESS = /^(scroll|hover|wait_for)$/;

/** A step, as far as its target is known. */
export interface Intent {
  step: PageStep;
  /** False while the target is not on the page, so that only the model's name for it is known. */
  isSeen: boolean;
  /** Whether "allow for this chat" covers the step. */
  isRoutine: boolean;
  rowElement?: Element;
}

export function intentOf(step: Step, target: Element | undefined, masks: Masks): Intent {
  const { action, role, name = "" } = step;
  const value = /click|hover|drag/.test(action) ? undefined : step.value;
  const to = action === "drag" && step.to ? destinationName(elementByReference(step.to), masks) : undefined;
  if (!target) {
    const isRoutine = takesValue(step) || (action === "click" && (role === "tab" || role === "link"));
    return { step: { action, role, name, value, to }, isSeen: false, isRoutine };
  }
  const seen = target === document.documentElement ? { role: "page", name: "" } : sight(target, masks);
  return {
    step: { action, ...seen, value, to },
    isSeen: true,
    isRoutine: isRoutine(step, target, seen.role),
    rowElement: rowAround(target),
  };
}

function destinationName(destination: Element, masks: Masks): string {
  const { name, row } = sight(destination, masks);
  return row ? `${name} (${row})` : name;
}

function isRoutine({ action }: Step, target: Element, role: string): boolean {
  if (takesValue({ action })) {
    const field = fieldOf(target);
    // A grid cell is opened by a double click, and the choices of a menu or an open palette are commands.
    if (field?.matches(LIST_FIELD)) return action === "fill" || field.getAttribute("aria-expanded") !== "true";
    return action === "fill" ? field !== undefined : target.matches("[role=listbox], [role=radiogroup], fieldset");
  }
  if (action !== "click") return false;
  if (role === "tab") return true;
  // A link that leads nowhere, downloads or sends a form is a button in all but name.
  const isPlain = !target.matches("[href='#'], [href=''], [download], [onclick], [data-method], [data-turbo-method]");
  return role === "link" && isPlain && linkAround(target)?.origin === location.origin;
}

function isSameIntent(approved: Intent, actual: Intent): boolean {
  const [was, is] = [approved.step, actual.step];
  if (!isSameName(was.name, is.name) || was.value !== is.value || was.to !== is.to) return false;
  if (approved.isSeen) return was.role === is.role && was.row === is.row && was.dialog === is.dialog;
  if (was.role && !takesValue(was) && !isSameRole(is.role ?? "", was.role)) return false;
  // "Delete" means little without its row, and the person was shown none.
  return is.row === undefined || actual.isRoutine || [CELL, ENTRY].some((roles) => roles.test(is.role ?? ""));
}

export interface Approval {
  /** Whether this step may run without a question. */
  covers(at: number, actual: Intent): boolean;
  /** Asks about the steps from `at` on, if any of them needs it. Throws `denied`. */
  secure(at: number): Promise<void>;
  /** This step's fill has changed the text of its row, which is still the row that later steps were approved for. */
  renameRowOf(at: number, masks: Masks): void;
}

export function planApproval(
  context: ClientToolContext,
  { approval = true }: PageActionOptions,
  intents: readonly Intent[],
): Approval {
  const approved = new Map<number, Intent & { wasShown: boolean }>();

  function needsApproval({ step }: Intent): boolean {
    return typeof approval === "function" ? approval({ ...step }) : approval && !HARMLESS.test(step.action);
  }

  function covers(at: number, actual: Intent): boolean {
    if (!needsApproval(actual)) return true;
    const given = approved.get(at);
    return given !== undefined && isSameIntent(given, actual) && (given.wasShown || actual.isRoutine);
  }

  async function secure(at: number): Promise<void> {
    const rest = intents.slice(at);
    const open = rest.filter((intent, offset) => !covers(at + offset, intent));
    if (open.length === 0) return;
    const canAllowRoutine = approval === true;
    const evenIfAllowed = !canAllowRoutine || open.some(({ isRoutine }) => !isRoutine);
    const steps = rest.map(({ step }) => step);
    const hasChanged = approved.get(at)?.wasShown === true;
    const details: PlanQuestion = { toolCallId: context.toolCallId, steps, hasChanged, canAllowRoutine };
    const content = steps.map(inWords).join("\n");
    const answer = await context.askConsent({ topic: PLAN_TOPIC, content, details, evenIfAllowed });
    if (!answer.share) {
      throw new CopilotError(
        "denied",
        "The person denied the plan. Do not try it again or another way unless they ask.",
      );
    }
    // The standing permission answers with nothing more than yes, and covers only what proves to be routine.
    const wasShown = evenIfAllowed || answer.details !== undefined;
    for (const [offset, intent] of rest.entries()) {
      if (wasShown || open.includes(intent)) approved.set(at + offset, { ...intent, wasShown });
    }
  }

  function renameRowOf(at: number, masks: Masks): void {
    const { rowElement, step } = intents[at] as Intent;
    if (!rowElement) return;
    const row = rowText(rowElement, masks) || undefined;
    for (const later of [...intents.slice(at + 1), ...approved.values()]) {
      if (later.rowElement === rowElement && later.step.row === step.row) later.step = { ...later.step, row };
    }
  }

  return { covers, secure, renameRowOf };
}

function inWords({ action, role, name, row, dialog, value, to }: PageStep): string {
  const parts = Object.entries({ "": name, "in row": row, "in dialog": dialog, with: value, to });
  const quoted = parts.flatMap(([word, text]) => (text === undefined ? [] : [word, JSON.stringify(text)]));
  return [action, role, ...quoted].filter(Boolean).join(" ");
}
