import { createRoot } from "react-dom/client";
import { browserStorage, CopilotPopup, CopilotProvider } from "sightline/react";
import "sightline/styles.css";
import { createBox } from "./page.js";

createRoot(createBox()).render(
  <CopilotProvider runtimeUrl="/api/ag-ui" storage={browserStorage({ scope: "bench" })}>
    <CopilotPopup />
  </CopilotProvider>,
);
