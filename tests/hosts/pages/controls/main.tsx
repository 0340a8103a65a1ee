import { createRoot } from "react-dom/client";
import { CopilotPopup, CopilotProvider, usePageActions, usePageTools } from "sightline/react";
import "sightline/styles.css";
import { Activity } from "./activity.js";

const { library, control, isQuiet } = JSON.parse(new URLSearchParams(location.search).get("set"));
const libraries = import.meta.glob("./libraries/*.tsx");
const { [control]: Control } = await libraries[`./libraries/${library}.tsx`]();

function Tools() {
  usePageTools({ consent: false });
  usePageActions({ consent: false });
  return null;
}

createRoot(document.getElementById("root")).render(<Control />);
if (!isQuiet) createRoot(document.getElementById("activity")).render(<Activity />);
createRoot(document.getElementById("chat")).render(
  <CopilotProvider runtimeUrl="/api/copilot">
    <Tools />
    <CopilotPopup defaultOpen />
  </CopilotProvider>,
);
