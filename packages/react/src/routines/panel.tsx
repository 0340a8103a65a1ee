import type { ReactNode } from "react";
import type { DraftStep } from "#client/routines/draft-step";
import { discardRecording, type PanelView, routinesOf } from "#client/routines/state";
import { Button } from "../components/controls/button.js";
import { useLabels } from "../components/labels/labels.js";
import { useFocusComposer } from "../components/root/chat-refs.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { Frame } from "./frame.js";
import { routineLabels } from "./labels.js";
import { ReviewForm } from "./review-form.js";
import { RoutineList } from "./routine-list.js";
import { StartForm } from "./start-form.js";
import { Steps } from "./step-text.js";
import { showView } from "./use-view.js";

function Recording({ steps, onClose }: { steps: DraftStep[]; onClose(): void }): ReactNode {
  const labels = useLabels(routineLabels);
  const context = routinesOf(useCopilotEngine());
  const buttons = (
    <>
      <Button onClick={onClose}>{labels.cancel}</Button>
      <Button className="sl-primary" onClick={() => context.recorder?.finish()}>
        {labels.routineFinish}
      </Button>
    </>
  );
  return (
    <Frame title={labels.routineRecording} buttons={buttons} leavesFocus>
      <p className="sl-plan-place">{labels.routineRecordingNote}</p>
      <Steps steps={steps.filter(({ isChance }) => !isChance)} />
    </Frame>
  );
}

export function RoutinesPanel({ view }: { view: PanelView }): ReactNode {
  const copilot = useCopilotEngine();
  const focusComposer = useFocusComposer();
  function close(): void {
    discardRecording(copilot);
    showView(copilot, undefined);
    focusComposer();
  }
  switch (view.kind) {
    case "list":
      return <RoutineList onClose={close} />;
    case "start":
      return <StartForm key={view.routine.name} routine={view.routine} onClose={close} />;
    case "recording":
      return <Recording steps={view.steps} onClose={close} />;
    case "review":
      return <ReviewForm draft={view.draft} onClose={close} />;
  }
}
