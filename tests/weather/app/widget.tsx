import { createRoot } from "react-dom/client";
import { browserStorage, CopilotPopup, CopilotProvider, usePageActions } from "sightline/react";
import "sightline/styles.css";

function Tools() {
  usePageActions({ consent: false });
  return null;
}

/** The chat as a person has it, with saved history. */
export function addWidget() {
  createRoot(document.body.appendChild(document.createElement("div"))).render(
    <CopilotProvider runtimeUrl="/api/copilot" storage={browserStorage({ scope: "ada" })}>
      <Tools />
      <CopilotPopup defaultOpen />
    </CopilotProvider>,
  );
}
