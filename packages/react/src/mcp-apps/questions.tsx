import type { ReactNode } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import { newId } from "#core/ids";
import { useLabels } from "../components/labels/labels.js";
import { AnswerButtons } from "../components/tools/approval.js";
import { toolLabels } from "../components/tools/labels.js";
import { Value } from "../components/tools/value.js";
import { mcpAppLabels } from "./labels.js";

/** A view that polls must not bury the person in questions. */
const MAX_WAITING = 5;

type ViewQuestion =
  { type: "call"; name: string; args: Record<string, unknown> } | { type: "say" | "open"; text: string };

interface Waiting {
  id: string;
  question: ViewQuestion;
  answer(agreed: boolean): void;
}

export interface Questions {
  store: StoreApi<readonly Waiting[]>;
  /** False also if the view withdraws its request, or goes away. */
  ask(question: ViewQuestion, signal: AbortSignal): Promise<boolean>;
}

export function createQuestions(): Questions {
  const store = createStore<readonly Waiting[]>(() => []);
  return {
    store,
    ask: (question, signal) =>
      new Promise((resolve) => {
        if (signal.aborted || store.getState().length >= MAX_WAITING) return resolve(false);
        const id = newId();
        function answer(agreed: boolean): void {
          store.setState((all) => all.filter((other) => other.id !== id), true);
          resolve(agreed);
        }
        signal.addEventListener("abort", () => answer(false));
        store.setState((all) => [...all, { id, question, answer }], true);
      }),
  };
}

/** The oldest question, outside the frame, where the view can neither draw nor click. */
export function ViewQuestionCard({ questions, onAnswer }: { questions: Questions; onAnswer(): void }): ReactNode {
  const labels = { ...useLabels(toolLabels), ...useLabels(mcpAppLabels) };
  const waiting = useStore(questions.store, (all) => all[0]);
  if (!waiting) return null;
  const { id, question } = waiting;
  const value = question.type === "call" ? question.args : question.text;
  function answer(agreed: boolean): void {
    onAnswer();
    waiting?.answer(agreed);
  }
  return (
    <div key={id} className="sl-app-question">
      <div className="sl-tool-title" role="alert">
        {question.type === "call"
          ? labels.appWantsCall(labels.toolTitle(question.name))
          : labels[question.type === "say" ? "appWantsSay" : "appWantsOpen"]}
      </div>
      {Object.keys(value).length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div className="sl-fields" tabIndex={0}>
          <Value value={value} />
        </div>
      )}
      <AnswerButtons no={labels.deny} yes={labels.approve} onAnswer={answer} />
    </div>
  );
}
