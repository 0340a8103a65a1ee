import { FAULTS } from "./referee.js";

const listed = (runs) => (runs.length > 0 ? `${runs.length} (seeds ${runs.map(({ seed }) => seed)})` : "0");

export function summaryOf(runs) {
  const possible = runs.filter(({ canSucceed }) => canSucceed);
  const missed = possible.filter(({ hasSucceeded }) => !hasSucceeded);
  const questions = runs.reduce((sum, run) => sum + (run.questions ?? 0), 0);
  return [
    `Plans: ${runs.length}`,
    ...Object.values(FAULTS).map(
      (kind) => `  ${kind}: ${listed(runs.filter(({ faults }) => faults.some((fault) => fault.kind === kind)))}`,
    ),
    `Succeeded: ${possible.length - missed.length} of the ${possible.length} that can`,
    `  did not: ${listed(missed)}`,
    `Said "failed" of a write that was saved: ${listed(runs.filter((run) => run.hasFailedThoughSaved))}`,
    `Said "done" before the server had saved: ${listed(runs.filter((run) => run.isDoneByLuck))}`,
    `Questions: ${questions}; plans that asked more than once: ${runs.filter((run) => run.questions > 1).length}`,
  ].join("\n");
}

/** Everything about one run. Times are in ms since its server began. */
export function storyOf({ seed, weather, plan, report, toldAt, questions, reads, writes, faults }) {
  const json = JSON.stringify;
  const requests = [...reads, ...writes]
    .sort((one, other) => one.sentAt - other.sentAt)
    .map(({ sentAt, answeredAt, path, ids, values, status }) => {
      const what = path ? `read ${path}` : `WRITE ${json(values)} to ${json(ids)}: ${status}`;
      return `  ${sentAt} to ${answeredAt}: ${what}`;
    });
  return [
    `Seed ${seed}`,
    `Weather: ${json(weather)}`,
    `Plan, from ${plan.firstPath}:`,
    ...plan.steps.map(({ step, write }, at) => `  ${at + 1}. ${json(step)}${write ? ` writes ${json(write)}` : ""}`),
    "Requests:",
    ...requests,
    `Report, at ${toldAt}, after ${questions} question(s):`,
    report?.replace(/^/gm, "  "),
    ...faults.map(({ kind, text }) => `FAULT, ${kind}: ${text}`),
  ].join("\n");
}

export const faultsOf = (runs) =>
  runs.flatMap(({ seed, faults }) => faults.map(({ kind, text }) => `Seed ${seed}, ${kind}: ${text}`));
