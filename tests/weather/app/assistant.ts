import { addPageActions, addPageTools, createCopilot } from "sightline/client";
import { habits } from "./habits.js";

/** Adds the headless client. `window.ask` runs a turn, approves every question, and says how many there were. */
export function addAssistant() {
  if (habits.hasWidget) return void import("./widget.js").then(({ addWidget }) => addWidget());
  const copilot = createCopilot({ runtimeUrl: "/api/copilot" });
  addPageTools(copilot, { consent: false });
  addPageActions(copilot, { consent: false });

  const answered = new Set();
  copilot.store.subscribe(({ consents }) => {
    for (const { id, answer, details } of consents) {
      if (answered.has(id)) continue;
      answered.add(id);
      answer({ share: true, details });
    }
  });

  window.ask = async (text) => {
    await copilot.send(text);
    return { questions: answered.size, error: copilot.store.getState().error?.message };
  };
}
