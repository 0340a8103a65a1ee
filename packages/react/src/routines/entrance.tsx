// The ways to routines in the composer: a button, and commands in the `/` menu.
import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { routinesOf } from "#client/routines/state";
import { ChatButton } from "../components/controls/icon.js";
import { useLabels } from "../components/labels/labels.js";
import { type Command, commandsOf } from "../hooks/use-command.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { actionLabels } from "../page/actions/labels.js";
import { sentenceOf } from "../page/actions/step-words.js";
import { routineLabels } from "./labels.js";
import { offerView, showView, watchMe } from "./use-view.js";

function commandName(words: string): string {
  return (
    words
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? ""
  );
}

export function RoutinesButton(): ReactNode {
  const copilot = useCopilotEngine();
  const labels = useLabels(routineLabels);
  const stepLabels = useLabels(actionLabels);
  const context = routinesOf(copilot);
  const entries = useStore(context.store, (state) => state.entries);
  const isListOpen = useStore(context.store, (state) => state.view?.kind === "list");

  useEffect(() => {
    context.describe = (step) => sentenceOf(step, stepLabels);
  }, [context, stepLabels]);

  useEffect(() => {
    const commands = commandsOf(copilot);
    const offered: [string, Command][] = [
      [labels.routines, { description: labels.routinesAbout, run: () => offerView(copilot, { kind: "list" }) }],
      [labels.routineWatch, { description: labels.routineWatchAbout, run: () => watchMe(copilot, labels) }],
    ];
    for (const { name, routine } of entries) {
      if (routine)
        offered.push([
          name,
          { description: labels.routineRunText(name), run: () => offerView(copilot, { kind: "start", routine }) },
        ]);
    }
    // A routine never takes the place of one of the app's commands.
    const added = offered.flatMap(([words, command]) => {
      const name = commandName(words);
      return name && !commands.get(name) ? commands.add(name, command) : [];
    });
    return () => {
      for (const { remove } of added) remove();
    };
  }, [copilot, entries, labels]);

  return (
    <ChatButton
      label={labels.routines}
      aria-expanded={isListOpen}
      onClick={() => (isListOpen ? showView(copilot, undefined) : offerView(copilot, { kind: "list" }))}
    >
      <svg className="sl-icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d="m17 3 3 3-3 3m3-3H8q-4 0-4 4v1m3 10-3-3 3-3m-3 3h12q4 0 4-4v-1" />
      </svg>
    </ChatButton>
  );
}
