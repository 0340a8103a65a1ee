// From what a plan or the person did to a routine. Every value is offered as an input, and the person's review decides.
import { columnsIn, withCells } from "../page/actions/jobs/template.js";
import type { PageStep, PlanRecord } from "../page/actions/plan.js";
import { isSameName } from "../page/actions/targets/names.js";
import { type DraftStep, isEntry, steadyTarget, steadyWords, typedIn } from "./draft-step.js";
import type { PlanNote } from "./plan-notes.js";
import { checkRoutine, inputsIn, MAX_NAME, mapTexts, ownFields, type Routine } from "./routine.js";

/** In an address, what stands for one record. */
export const RECORD_ID = /(?<=\/|[?&](?:\w+_)?id=)(?:\d+|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=$|[/?&#])/gi;

export interface DraftInput {
  /** Empty if the page has no word for it. */
  label: string;
  /** Absent for what can only be an input: a job's column, or a text that would be read as one. */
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

const asLabel = (text: string): string =>
  text
    .replace(/[{}]/g, "")
    .slice(0, MAX_NAME)
    .replace(/[\s*:]+$/, "")
    .trim();

function stepOf(seen: PageStep, typed: string[]): DraftStep {
  const { action, name, value, at, to, toAt, byPerson } = seen;
  if (action === "go_to") return { action, value: name.replace(/^https?:\/\/[^/]+/, "") };
  if (seen.role === "page") return { action, value };
  if (action === "wait_for") return { action, role: seen.role, name, in: seen.in, value };
  const target = steadyTarget(seen, typed);
  // Neither a file nor the place of a drop outlives its chat.
  return byPerson || action === "attach" || to !== undefined
    ? { ...target, byPerson: true }
    : { ...target, value, at, toAt };
}

/** A plan's only click in a dialog that none of its steps can have opened, before it goes on in the page. */
function closesPopup(steps: DraftStep[], at: number): boolean {
  const [step, next] = [steps[at], steps[at + 1]];
  const isUnasked = steps.slice(0, at).every(({ action, isChance }) => action === "go_to" || isChance);
  return isUnasked && step?.action === "click" && typeof step.dialog === "string" && next?.dialog === false;
}

export function draftOfPlan({ title = "", steps: seen, job }: PlanRecord, note: Omit<PlanNote, "id"> = {}): Draft {
  const { start, found } = note;
  const steps: DraftStep[] = start && seen[0]?.action !== "go_to" ? [{ action: "go_to", value: start }] : [];
  for (const [at, written] of seen.entries()) {
    const { cells, ...words } = found?.[at] ?? {};
    const step = stepOf({ ...written, ...words }, typedIn(steps));
    // A job from another device does not say where its targets were.
    if (job && !found?.[at]) step.dialog ||= undefined;
    steps.push(cells ? { ...step, cells } : step);
  }
  for (const [at, step] of steps.entries()) if (closesPopup(steps, at)) step.isChance = true;
  return draftOf(title, steps, job !== undefined);
}

export function draftOf(name: string, given: DraftStep[], hasColumns = false): Draft {
  const inputs: DraftInput[] = [];
  const add = (input: DraftInput): string => `{{${inputs.push(input) - 1}}}`;
  const known = (test: (input: DraftInput) => boolean): string | undefined =>
    inputs.some(test) ? `{{${inputs.findIndex(test)}}}` : undefined;
  const column = (label: string): string =>
    known((one) => one.example === undefined && one.label === label) ?? add({ label });
  const sameText = (text: string): string | undefined => known(({ example = "" }) => isSameName(example, text));
  const record = (example: string): string => sameText(example) ?? add({ label: "", example });
  const steady = (example: string): string => sameText(example) ?? add({ label: "", example, isSteady: true });
  const ids = new Map<string, string>();

  /** `offer` gives the input for a text that could be one. */
  function template(text: string | undefined, offer: (text: string) => string | undefined | false): string | undefined {
    if (!text) return text;
    if (columnsIn(text).length > 0) return hasColumns ? withCells(text, column) : add({ label: asLabel(text) });
    return offer(text) || text;
  }

  function withIds(path: string, isSteady: boolean): string {
    const text = hasColumns ? withCells(path, column) : path.replace(/[{}]/g, encodeURIComponent);
    // An amount may be the same number by chance.
    return text.replace(RECORD_ID, (id) => {
      if (!ids.has(id)) ids.set(id, add({ label: "", example: id, isSteady }));
      return ids.get(id) as string;
    });
  }

  // The job began on whatever page was open, if it goes on to pick its record.
  const picksRecord = given.some(({ cells }) => cells);
  const steps = given.map((step, at): DraftStep => {
    if (step.action === "go_to") return { ...step, value: withIds(step.value ?? "", at === 0 && picksRecord) };
    const isPicked = /^(link|option)$/.test(step.role ?? "") && !step.isChance;
    return {
      ...step,
      name: template(step.name, (text) => (step.namesRecord ? record(text) : isPicked && steady(text))),
      in: template(step.in, step.cells ? record : steady),
      // Two fields may have got the same text by chance, so each has an input of its own.
      value: template(step.value, (example) => isEntry(step) && add({ label: asLabel(step.name ?? ""), example })),
      dialog: step.byPerson ? undefined : step.dialog && steadyWords(step.dialog, given.slice(0, at + 1)),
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
    .map((step) => {
      const fixed = (text = ""): string => (step.action === "go_to" ? encodeURIComponent(text) : text);
      const put = (index: string): string => (names[+index] ? `{{${names[+index]}}}` : fixed(inputs[+index]?.example));
      return mapTexts(ownFields(step), (text) => withCells(text, put));
    });
  const used = [...new Set(steps.flatMap(inputsIn))].filter((input) => names.includes(input));
  const named = used.map((input) => ({ name: input, label: input, example: inputs[names.indexOf(input)]?.example }));
  return checkRoutine({ name, inputs: named, steps });
}
