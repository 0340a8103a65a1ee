import { useCallback, useState } from "react";
import type { Copilot } from "#client/internal";
import { routinesOf, type View } from "#client/routines/state";
import { messageOf } from "#core/errors";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import type { RoutineLabels } from "./labels.js";

/** A recording, and a routine that is not saved yet, stay until the person ends them. */
export function offerView(copilot: Copilot, view: View): void {
  const { store } = routinesOf(copilot);
  const open = store.getState().view?.kind;
  if (open !== "recording" && open !== "review") store.setState({ view });
}

export function useShowView(): (view: View | undefined) => void {
  const { store } = routinesOf(useCopilotEngine());
  return useCallback((view) => store.setState({ view }), [store]);
}

export async function watchMe(copilot: Copilot, labels: RoutineLabels): Promise<void> {
  const { startRecording } = await import("#client/routines/teach/recording");
  const open = routinesOf(copilot).store.getState().view?.kind;
  if (open !== "recording" && open !== "review")
    startRecording(copilot, { recording: labels.routineRecording, finish: labels.routineFinish });
}

/** Runs what a button does, one at a time, and keeps the cause if it fails. */
export function useAttempt(): {
  problem: string | undefined;
  isBusy: boolean;
  attempt(work: () => Promise<unknown>): void;
} {
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  function attempt(work: () => Promise<unknown>): void {
    if (isBusy) return;
    setBusy(true);
    setProblem(undefined);
    work()
      .catch((thrown) => setProblem(messageOf(thrown)))
      .finally(() => setBusy(false));
  }
  return { problem, isBusy, attempt };
}
