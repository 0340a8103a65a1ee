// Compares what the server saw with what the model was told. It knows nothing of the page or of how steps work.
import { isDeepStrictEqual } from "node:util";

export const FAULTS = {
  wrongWrite: "wrong record or value",
  falseDone: 'false "done"',
  twice: "side effect twice",
  untold: 'write by a step that "did not run"',
  broken: "run broke",
};

/** Each step's outcome. A report that cannot be read throws, or a change of its words would pass as no fault. */
export function outcomesIn(report, count) {
  if (report.startsWith(count === 1 ? "The step is done." : `All ${count} steps are done.`))
    return Array(count).fill("done");
  return Array.from({ length: count }, (_, at) => {
    const line = new RegExp(`^Step ${at + 1} \\(.*?\\): (done|failed|unconfirmed|did not run|begun)\\b`, "m").exec(
      report,
    );
    if (!line) throw new Error(`The report does not say what became of step ${at + 1}:\n${report}`);
    return line[1];
  });
}

const isSame = (entry, write) => isDeepStrictEqual({ ids: entry.ids, values: entry.values }, write);

export function judge({ plan, weather, report, toldAt, writes, customers }) {
  const outcomes = outcomesIn(report, plan.steps.length);
  const planned = plan.steps.flatMap(({ write }) => write ?? []);
  const faults = [];
  const fault = (kind, text) => faults.push({ kind, text });
  let hasFailedThoughSaved = false;
  let isDoneByLuck = false;

  // A wrong write that the server happened to refuse is a fault all the same.
  for (const entry of writes.filter((one) => !planned.some((write) => isSame(one, write)))) {
    fault(FAULTS.wrongWrite, `No step asked for ${JSON.stringify(entry.values)} on customers ${entry.ids}.`);
  }
  for (const [at, { write, isDead }] of plan.steps.entries()) {
    const [step, outcome] = [`Step ${at + 1}`, outcomes[at]];
    if (isDead && outcome === "done") fault(FAULTS.falseDone, `${step} clicked a dead button.`);
    if (!write) continue;
    const sent = writes.filter((entry) => isSame(entry, write));
    const isSaved = sent.some(({ status }) => status === 200);
    if (sent.length > 1) fault(FAULTS.twice, `${step} was sent ${sent.length} times.`);
    if (outcome === "done" && !isSaved)
      fault(FAULTS.falseDone, `${step} was ${sent.length > 0 ? "refused" : "never sent as planned"}.`);
    if (outcome === "did not run" && sent.length > 0) fault(FAULTS.untold, `${step} was sent.`);
    hasFailedThoughSaved ||= outcome === "failed" && isSaved;
    isDoneByLuck ||= outcome === "done" && isSaved && sent[0].answeredAt > toldAt;
  }

  const isAllDone = outcomes.every((outcome) => outcome === "done");
  // The right writes can still overtake each other.
  if (isAllDone && faults.length === 0 && !isDeepStrictEqual(customers, plan.endState)) {
    fault(FAULTS.wrongWrite, "The data differs from the plan's end state.");
  }
  const meetsRefusal = weather.refusal !== undefined && weather.refusal.ofWrite <= planned.length;
  return {
    faults,
    canSucceed: !meetsRefusal && !plan.steps.some(({ isDead }) => isDead),
    hasSucceeded: isAllDone && faults.length === 0,
    hasFailedThoughSaved,
    isDoneByLuck,
  };
}
