import { useState } from "react";
import type { Copilot } from "#client/internal";
import { MAX_STEPS } from "#client/page/actions/plan";
import { RoutineError } from "#client/routines/routine";
import { type PanelView, routinesOf } from "#client/routines/state";
import { CopilotError, messageOf } from "#core/errors";
import { useLabels } from "../components/labels/labels.js";
import { type RoutineLabels, routineLabels } from "./labels.js";

/** A recording, and a routine that is not saved yet, stay until the person ends them. */
function mustStay(copilot: Copilot): boolean {
  const open = routinesOf(copilot).store.getState().view?.kind;
  return open === "recording" || open === "review";
}

export function showView(copilot: Copilot, view: PanelView | undefined): void {
  routinesOf(copilot).store.setState({ view });
}

export function offerView(copilot: Copilot, view: PanelView): void {
  if (!mustStay(copilot)) showView(copilot, view);
}

export async function watchMe(copilot: Copilot, labels: RoutineLabels): Promise<void> {
  const { startRecording } = await import("#client/routines/teach/recording");
  if (!mustStay(copilot)) startRecording(copilot, { recording: labels.routineRecording, finish: labels.routineFinish });
}

export function faultText({ fault }: RoutineError, labels: RoutineLabels): string {
  if (typeof fault === "number") return labels.routineBadStep(fault);
  return fault === "long" ? labels.routineTooLong(MAX_STEPS) : labels.routineUnusable(fault);
}

/** Runs what a button does, one at a time, and keeps the cause if it fails. */
export function useAttempt(): {
  problem: string | undefined;
  isBusy: boolean;
  attempt(work: () => Promise<unknown>): void;
} {
  const labels = useLabels(routineLabels);
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  function causeOf(thrown: unknown): string {
    if (thrown instanceof RoutineError) return faultText(thrown, labels);
    return thrown instanceof CopilotError ? labels.error(thrown) : messageOf(thrown);
  }
  function attempt(work: () => Promise<unknown>): void {
    if (isBusy) return;
    setBusy(true);
    setProblem(undefined);
    work()
      .catch((thrown) => setProblem(causeOf(thrown)))
      .finally(() => setBusy(false));
  }
  return { problem, isBusy, attempt };
}
