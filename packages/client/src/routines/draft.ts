// From what a plan or the person did to a routine. Every value is offered as an input, and the person's review decides.
import { columnsIn, withCells } from "../page/actions/jobs/template.js";
import type { PageStep, PlanRecord } from "../page/actions/plan.js";
import { checkRoutine, inputsIn, MAX_NAME, mapTexts, type Routine, type RoutineStep } from "./routine.js";

const TOGGLE = /^(checkbox|switch|menuitemcheckbox)$/;

export interface DraftStep extends RoutineStep {
  /** Its `name` is that of a record in a list. */
  namesRecord?: boolean;
  /** It closed something that had come up by itself. */
  isChance?: boolean;
}

export interface DraftInput {
  /** Empty if the page has no word for it. */
  label: string;
  /** Absent for a job's column, which can only be an input. */
  example?: string;
  /** It is more likely the same each time, as the name of a link in a menu is. */
  isSteady?: boolean;
}

/** `{{0}}` in a step stands for the first input. */
export interface Draft {
  name: string;
  inputs: DraftInput[];
  steps: DraftStep[];
}

export interface Review {
  name: string;
  /** For each input: what the person calls it, or undefined if it keeps its value. Those of one name become one. */
  labels: (string | undefined)[];
  /** For each step. */
  isKept: boolean[];
}

const plain = (text: string): string =>
  text
    .trim()
    .replace(/\s*[*:]$/, "")
    .toLowerCase();
const asLabel = (text: string): string =>
  text
    .replace(/[{}]/g, "")
    .replace(/\s*[*:]\s*$/, "")
    .trim()
    .slice(0, MAX_NAME);

/** A target's words without its row, which changes with the record's data, and the one cell that says which row is meant. */
export function targetOf(
  seen: PageStep,
  typed: string[],
  isTelling: (cell: string) => boolean = () => true,
): DraftStep {
  const { action, role, name, row = "", unlabelled } = seen;
  const step: DraftStep = { action, role, name: name || undefined };
  const cells = row.split(" | ").filter((cell) => cell && !/\[masked\]|…$/.test(cell));
  const isName = (cell: string): boolean => plain(cell) === plain(name);
  // A field's label may be all that makes its row one.
  if (!seen.in && /^(fill|choose)$/.test(action) && cells.some(isName)) return step;
  // A link may be a record's name. "Edit" is a cell too, but it comes after the name, or is a button.
  const telling = cells.filter((cell) => isTelling(cell) && (role !== "button" || !isName(cell)));
  const holding = (text: string): string | undefined =>
    telling.find((cell) => plain(cell) === plain(text)) ?? telling.find((cell) => plain(cell).includes(plain(text)));
  const first = telling.find((cell) => isName(cell) || /\p{Ll}|\p{Lo}/u.test(cell)) ?? telling[0];
  const place = seen.in
    ? (holding(seen.in) ?? seen.in)
    : (typed.filter(Boolean).map(holding).findLast(Boolean) ?? first);
  if (place && isName(place)) return { ...step, namesRecord: true };
  if (!place) return step;
  // "Select Harbour Mills" would fit no other row.
  const isNameless =
    TOGGLE.test(role ?? "") && (unlabelled ? !unlabelled.position : plain(name).includes(plain(place)));
  return { ...step, name: isNameless ? undefined : step.name, in: place };
}

function stepOf(seen: PageStep, typed: string[]): DraftStep {
  const { action, value, at, to, toAt, byPerson } = seen;
  if (action === "go_to") return { action, value: seen.name.replace(/^https?:\/\/[^/]+/, "") };
  if (seen.role === "page") return { action, value };
  const target = targetOf(seen, typed);
  // Neither a file nor the place of a drop outlives its chat.
  return byPerson || action === "attach" || to !== undefined
    ? { ...target, byPerson: true }
    : { ...target, value, at, toAt };
}

/** `start` is the path at which the plan began. */
export function draftOfPlan({ title = "", steps: seen, job }: PlanRecord, start: string | undefined): Draft {
  const steps: DraftStep[] = start && seen[0]?.action !== "go_to" ? [{ action: "go_to", value: start }] : [];
  for (const step of seen)
    steps.push(
      stepOf(
        step,
        steps.flatMap(({ action, value }) => (action === "fill" && value) || []),
      ),
    );
  return draftOf(title, steps, job !== undefined);
}

export function draftOf(name: string, given: DraftStep[], hasColumns = false): Draft {
  const inputs: DraftInput[] = [];
  const add = (input: DraftInput): string => `{{${inputs.push(input) - 1}}}`;
  const known = (test: (input: DraftInput) => boolean): string | undefined =>
    inputs.some(test) ? `{{${inputs.findIndex(test)}}}` : undefined;
  const column = (label: string): string =>
    known((one) => one.example === undefined && one.label === label) ?? add({ label });
  const sameText = (text: string): string | undefined => known(({ example = "" }) => plain(example) === plain(text));

  /** `offer` gives the input for a text that could be one. */
  function template(text: string | undefined, offer: (text: string) => string | undefined | false): string | undefined {
    if (!text) return text;
    if (columnsIn(text).length > 0) return hasColumns ? withCells(text, column) : add({ label: "", example: text });
    return offer(text) || text;
  }

  const steps = given.map((step): DraftStep => {
    if (step.isChance) return step;
    const record = (example: string): string => sameText(example) ?? add({ label: "", example });
    const isEntered = /^(fill|choose)$/.test(step.action) && !TOGGLE.test(step.role ?? "");
    return {
      ...step,
      name: template(step.name, (text) =>
        step.namesRecord
          ? record(text)
          : /^(link|option)$/.test(step.role ?? "") &&
            (sameText(text) ?? add({ label: "", example: text, isSteady: true })),
      ),
      in: template(step.in, record),
      // Two fields may have got the same text by chance, so each has an input of its own.
      value: template(step.value, (example) => isEntered && add({ label: asLabel(step.name ?? ""), example })),
    };
  });

  // An address that searches for a record must follow that record's input.
  const inQuery = (path: string): string =>
    path.replace(/(?<=[?&][^=&#]+=)[^&#{}]+(?=$|[&#])/g, (part) => {
      const text = new URLSearchParams(`q=${part}`).get("q") ?? "";
      return (/\p{L}/u.test(text) && sameText(text)) || part;
    });
  return {
    name,
    inputs,
    steps: steps.map((step) => (step.action === "go_to" ? { ...step, value: inQuery(step.value ?? "") } : step)),
  };
}

/** Throws with the cause if it is no routine. */
export function finishDraft({ inputs, steps: given }: Draft, { name, labels, isKept }: Review): Routine {
  const names = labels.map((label) => label && asLabel(label));
  const steps = given
    .filter((_, at) => isKept[at])
    .map(({ namesRecord: _record, isChance: _chance, ...step }) => {
      const fixed = (text = ""): string => (step.action === "go_to" ? encodeURIComponent(text) : text);
      const put = (index: string): string => (names[+index] ? `{{${names[+index]}}}` : fixed(inputs[+index]?.example));
      return mapTexts(step, (text) => withCells(text, put));
    });
  const used = [...new Set(steps.flatMap(inputsIn))].filter((input) => names.includes(input));
  const named = used.map((input) => ({ name: input, label: input, example: inputs[names.indexOf(input)]?.example }));
  return checkRoutine({ name, inputs: named, steps });
}
