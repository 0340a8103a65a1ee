import { isFetchingAnew } from "../../activity/background-requests.js";
import { nextTask, pause } from "../../activity/clock.js";
import { BUSY_SECONDS } from "../../activity/motion.js";
import { waitingFor } from "../../activity/waits.js";
import { quote } from "../../outline/describe-element.js";
import { referenceTo } from "../../outline/references.js";
import type { Masks } from "../../privacy/masks.js";
import type { SharedLine } from "../../privacy/question.js";
import type { Step } from "../plan.js";
import { type PageContext, StepFailure } from "../step-context.js";
import { elementByReference } from "./by-reference.js";
import { describeTarget } from "./describe-target.js";
import { MAX_FITTING, type Matches, matchName, workedElement } from "./match-name.js";
import { rowAround } from "./rows.js";

const LOOK_UP_MS = 3000;
/** How long a near match waits for an exact one, as a dialog opens or a menu closes. */
const SECOND_LOOK_MS = 600;
const LOOK_MS = 100;
const MAX_LISTED = 10;

export interface Target {
  element: Element;
  /** The step's `in` is a whole cell or heading there, so its words were enough to approve. */
  isExactlyIn?: boolean;
  /** What shows the step's `in`. */
  holder?: Element;
  /** It was found by a job's row, and so by nothing but an exact match. */
  isExact?: boolean;
}

/** The target if the page shows it now, beyond doubt. */
export async function peekTarget(step: Step, masks: Masks, signal: AbortSignal): Promise<Target | undefined> {
  if (step.ref) return { element: workedElement(elementByReference(step.ref), step) };
  if (!step.name && !step.in) return { element: document.documentElement };
  const matches = await matchName(step, masks, signal);
  return matches.elements.length === 1 ? targetOf(step, matches) : undefined;
}

function targetOf(step: Step, { elements, isExactlyIn, holder }: Matches): Target {
  return { element: elements[0] as Element, isExactlyIn, holder, isExact: step.exact !== undefined };
}

export async function findTarget(
  step: Step,
  { signal, findMasks, arrivedAt = -Infinity }: PageContext,
): Promise<Target> {
  if (step.ref || (!step.name && !step.in)) return (await peekTarget(step, findMasks(), signal)) as Target;
  const start = performance.now();
  // A new page may still wait for data that it asked for before our hooks were there to see it.
  const lookUpMs = Math.max(LOOK_UP_MS, arrivedAt + BUSY_SECONDS * 1000 - start);
  for (;;) {
    await nextTask();
    const waited = performance.now() - start;
    const matches = await matchName(step, findMasks(), signal);
    const { elements, isExact } = matches;
    const patience = elements.length > 0 ? SECOND_LOOK_MS : isFetchingAnew() ? BUSY_SECONDS * 1000 : lookUpMs;
    const isOver = waited > patience;
    if (elements.length === 1 && (isExact || isOver)) return targetOf(step, matches);
    await waitingFor("target", pause(isOver ? 0 : LOOK_MS, signal));
    if (isOver) throw failureOf(step, matches, findMasks());
  }
}

function failureOf({ action }: Step, { elements, near, lacksPlace }: Matches, masks: Masks): StepFailure {
  const lines = (heading: string, listed: Element[]): SharedLine[] =>
    listed.filter((element) => !masks.hides(element)).map((element) => lineFor(heading, element, masks));
  if (elements.length > 0) {
    const count = elements.length > MAX_FITTING ? `Over ${MAX_FITTING}` : elements.length;
    const advice = 'Use the ref of the right one, or add "in".';
    return new StepFailure(`${count} things fit that name. ${advice}`, lines("Fits", elements.slice(0, MAX_LISTED)));
  }
  if (lacksPlace)
    return new StepFailure('The page does not show the text of "in". Search, scroll or page to it first.');
  return new StepFailure(
    `Nothing that ${action} can use has that name. It may have another name or role, be masked, or not be drawn until it is scrolled to.`,
    lines("Nearest", near),
  );
}

function lineFor(heading: string, element: Element, masks: Masks): SharedLine {
  const { role, name, row, dialog } = describeTarget(element, masks);
  const place = row ?? dialog;
  return {
    text: `${heading}: [${referenceTo(element)}] ${role} ${quote(name)}${place ? ` in ${quote(place)}` : ""}`,
    shown: place ? `${name} · ${place}` : name,
    nodes: [rowAround(element) ?? element],
  };
}
