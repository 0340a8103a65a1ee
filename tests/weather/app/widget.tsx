import { createRoot } from "react-dom/client";
import { browserStorage, CopilotPopup, CopilotProvider, usePageActions, useRoutines } from "sightline/react";
import "sightline/styles.css";
import { habits } from "./habits.js";

function Tools() {
  usePageActions({ consent: false });
  return null;
}

function Routines() {
  useRoutines();
  return null;
}

/** The chat as a person has it, with saved history. */
export function addWidget() {
  createRoot(document.body.appendChild(document.createElement("div"))).render(
    <CopilotProvider runtimeUrl="/api/copilot" storage={browserStorage({ scope: "ada" })}>
      <Tools />
      {habits.hasRoutines && <Routines />}
      <CopilotPopup defaultOpen />
    </CopilotProvider>,
  );
}
