// How far a plan has come: for its card, and for the model, also if Stop or a page load cuts the call short.
// The model's report holds only our words and its own, so it needs no consent.
import { newId } from "#core/ids";
import type { ClientToolContext } from "../../tools/client-tool.js";
import type { Intent } from "./approval.js";
import { publishPlan, type Undo } from "./live-plans.js";
import type { PlanRecord, Step, StepStatus } from "./plan.js";

const CUT_SHORT = "The plan was cut short, by Stop or a reload.";
const LOADED = "Another page has loaded, which ended the plan. Call read_page to see it; earlier references are void.";

/** Why a plan ended early. A failed step's `text` stands in its own line, and any other after the steps. */
export interface Ending {
  kind: NonNullable<PlanRecord["ending"]>;
  text: string;
}

export interface Progress {
  statusOf(at: number): StepStatus | undefined;
  set(at: number, status: StepStatus): void;
  /** Draws the card anew. */
  publish(): void;
  /** Resolves with whether the chat would outlive a page load. */
  save(): Promise<boolean>;
  /** Lets the turn go on in the next page, which this step has begun to load. */
  saveForNextPage(loadedBy: number): void;
  end(ending: Ending | undefined, undo: Undo | undefined): void;
  record(): PlanRecord;
  report(): string;
}

export function planProgress(call: ClientToolContext, steps: Step[], intents: readonly Intent[]): Progress {
  const id = newId();
  const statuses = steps.map((): StepStatus => "pending");
  let end: { ending?: Ending; undo?: Undo } | undefined;

  function recordOf(known: StepStatus[], ending?: Ending): PlanRecord {
    const shown = intents.map(({ step }, at) => ({ ...step, status: known[at] ?? "pending" }));
    return { id, ending: known.every((status) => status === "done") ? undefined : ending?.kind, steps: shown };
  }

  function store(text: string, result: PlanRecord, continuesAfterLoad: boolean): Promise<boolean> {
    return call.saveProgress({ text, result: JSON.parse(JSON.stringify(result)), continuesAfterLoad });
  }

  const record = (): PlanRecord => recordOf(statuses, end?.ending);
  const report = (): string => reportOf(steps, statuses, end ? end.ending?.text : CUT_SHORT);
  const publish = (): void => publishPlan(call.toolCallId, { record: record(), undo: end?.undo });

  return {
    record,
    report,
    publish,
    statusOf: (at) => statuses[at],
    set(at, status) {
      statuses[at] = status;
      publish();
    },
    save: () => store(report(), record(), false),
    saveForNextPage(loadedBy) {
      const known = statuses.map((status, at) => (at === loadedBy ? "done" : status === "done" ? status : "pending"));
      void store(reportOf(steps, known, LOADED), recordOf(known, { kind: "loaded", text: LOADED }), true);
    },
    end(ending, undo) {
      end = { ending, undo };
      publish();
    },
  };
}

function inShort({ action, ref, name }: Step): string {
  return ref || name ? `${action} ${ref ? `[${ref.slice(0, 20)}]` : JSON.stringify(name?.slice(0, 80))}` : action;
}

function reportOf(steps: Step[], statuses: StepStatus[], reason?: string): string {
  if (reason === undefined) return steps.length === 1 ? "The step is done." : `All ${steps.length} steps are done.`;
  const outcomes: Record<StepStatus, string> = {
    done: "done",
    failed: `failed. ${reason}`,
    running: "begun; it may or may not have taken effect",
    pending: "did not run",
  };
  const lines = steps.map((step, at) => `Step ${at + 1} (${inShort(step)}): ${outcomes[statuses[at] ?? "pending"]}`);
  return [...lines, ...(statuses.includes("failed") ? [] : [reason])].join("\n");
}
