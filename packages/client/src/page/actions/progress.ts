// How far a plan has come: for its card, and for the model, also if Stop or a page load cuts the call short.
import { newId } from "#core/ids";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { showPlace } from "../outline/highlight.js";
import type { Intent } from "./intent.js";
import { publishPlan, type Undo } from "./live-plans.js";
import type { PlanRecord, Step, StepStatus } from "./plan.js";
import { LOADED, type Reasons, reportOf } from "./report.js";

const CUT_SHORT = "The plan was cut short, by Stop or a reload.";

/** How a plan ended, unless it simply did all its steps. */
export interface Ending extends Reasons {
  kind: NonNullable<PlanRecord["ending"]>;
}

export interface Progress {
  statusOf(at: number): StepStatus | undefined;
  set(at: number, status: StepStatus): void;
  /** Draws the card anew. */
  publish(): void;
  /** Resolves with whether the chat would outlive a page load. */
  save(): Promise<boolean>;
  /** Lets the turn go on in the next page, which this step has begun to load, and which judges it if it is no link. */
  saveForNextPage(loadedBy: number, isLink: boolean): void;
  end(ending: Ending | undefined, undo: Undo | undefined): void;
  record(): PlanRecord;
  report(): string;
}

export function planProgress(call: ClientToolContext, steps: Step[], intents: readonly Intent[]): Progress {
  const id = newId();
  const statuses = steps.map((): StepStatus => "pending");
  let end: { ending?: Ending; undo?: Undo } | undefined;

  function recordOf(known: StepStatus[], ending?: Ending["kind"]): PlanRecord {
    const shown = intents.map(({ step }, at) => ({ ...step, status: known[at] ?? "pending" }));
    return { id, ending: known.every((status) => status === "done") ? undefined : ending, steps: shown };
  }

  function store(text: string, result: PlanRecord, continuesAfterLoad: boolean): Promise<boolean> {
    return call.saveProgress({ text, result: JSON.parse(JSON.stringify(result)), continuesAfterLoad });
  }

  function show(at: number): () => void {
    const { target, step } = intents[at] ?? {};
    const isOnPage = target?.element.isConnected && target.element !== document.documentElement;
    return isOnPage ? showPlace(target.element, step?.at) : () => {};
  }

  const record = (): PlanRecord => recordOf(statuses, end?.ending?.kind);
  const report = (): string => reportOf(steps, statuses, end ? (end.ending ?? {}) : { closing: CUT_SHORT });
  const publish = (): void =>
    publishPlan(call.toolCallId, { record: record(), undo: end?.undo, show: end ? undefined : show });

  return {
    record,
    report,
    publish,
    statusOf: (at) => statuses[at],
    set(at, status) {
      statuses[at] = status;
      call.reportStep({ index: at, status, details: intents[at]?.step });
      publish();
    },
    save: () => store(report(), record(), false),
    saveForNextPage(loadedBy, isLink) {
      const own = isLink ? "done" : "unconfirmed";
      const known = statuses.map((status, at) =>
        at === loadedBy ? own : at < loadedBy ? "done" : status === "done" ? status : "pending",
      );
      void store(reportOf(steps, known, { closing: LOADED }), recordOf(known, "loaded"), true);
    },
    end(ending, undo) {
      end = { ending, undo };
      publish();
    },
  };
}
