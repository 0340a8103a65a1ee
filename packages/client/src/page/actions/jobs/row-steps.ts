// A job's steps for one row, and what the job's approval holds for there.
import { problemOf } from "../check-plan.js";
import type { Intent } from "../intent.js";
import type { JobTable, Step } from "../plan.js";
import { type Job, newPass, type Pass } from "../plan-state.js";
import { cellsOf } from "../targets/places.js";
import { columnsIn, isTargetFromRow, withCells } from "./template.js";

/** Many servers decode a path before they route it, so that "7%2Fdelete" is two segments. */
function columnsInPath({ value = "" }: Step): string[] {
  const [path = ""] = withCells(value, () => "\0").split(/[?#]/);
  return columnsIn(value).slice(0, path.split("\0").length - 1);
}

/** `problem` says why a step cannot be run with this row's text. No step runs then. */
export function passFor(
  job: Job,
  { columns, rows }: JobTable,
  row: number,
): { pass: Pass; problem?: [step: number, why: string] } {
  const cellOf = (column: string): string => rows[row]?.[columns.indexOf(column)] ?? "";
  const text = (template: string): string => withCells(template, cellOf);
  const address = (template: string): string =>
    withCells(template, (column) => encodeURIComponent(cellOf(column).replace(/\p{Cs}/gu, "\uFFFD")));

  function filled<Words extends Pick<Step, "action" | "name" | "in" | "value">>(words: Words): Words {
    const fill = words.action === "go_to" ? address : text;
    const { name, in: place, value } = words;
    return { ...words, name: name && fill(name), in: place && fill(place), value: value && fill(value) };
  }

  function problemWith(template: Step, step: Step): string | false | undefined {
    const needed = [template.name, template.in, step.action === "fill" ? "" : template.value].flatMap(columnsIn);
    const empty = needed.find((column) => !cellOf(column).trim());
    if (empty !== undefined) return `Its ${JSON.stringify(empty)} is empty.`;
    const parting =
      step.action === "go_to" ? columnsInPath(template).find((column) => /[/\\]/.test(cellOf(column))) : undefined;
    if (parting !== undefined) return `Its ${JSON.stringify(parting)} has a slash, which could lead to another page.`;
    return problemOf(step);
  }

  const steps = job.steps.map((step): Step => {
    // The cells are parted before a row's text is in them.
    const exact = isTargetFromRow(step) ? { cells: cellsOf(step.in ?? "").map(text) } : undefined;
    return { ...filled(step), exact };
  });
  const intents = job.intents.map(({ step, isSeen, isRoutine }): Intent => ({ step: filled(step), isSeen, isRoutine }));
  const pass = newPass(steps, intents);
  if (job.approval === "given") pass.approved = { ...intents.map((intent) => ({ ...intent, wasShown: true })) };
  const problems = job.steps.map((template, at) => problemWith(template, steps[at] as Step));
  const at = problems.findIndex(Boolean);
  return { pass, problem: at < 0 ? undefined : [at, problems[at] as string] };
}

/** The person has approved what a step turned out to be. As far as no row's text had a part in that, it holds for all rows. */
export function takeCorrection(job: Job, at: number, { step: seen, isRoutine }: Intent): void {
  const template = job.steps[at] as Step;
  // The page's own words must not turn into a place for a row's text.
  const hasColumn = (text: string | undefined): boolean => columnsIn(text).length > 0;
  if (hasColumn(template.name) || template.action === "go_to" || hasColumn(seen.name)) return;
  const value = hasColumn(template.value) || hasColumn(seen.value) ? template.value : seen.value;
  const isSeen = !isTargetFromRow(template) && (seen.row !== undefined || seen.unlabelled !== undefined);
  const place = isSeen ? {} : { row: undefined, dialog: undefined };
  job.intents[at] = { step: { ...seen, ...place, in: template.in, value }, isSeen, isRoutine };
  if (template.action === "choose") job.steps[at] = { ...template, value };
}
