import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { CopilotPopup, CopilotProvider, runtimeStorage, useScreenshotTool } from "sightline/react";
import "sightline/styles.css";

const runtimeUrl = new URLSearchParams(location.search).get("runtime") ?? "/api/copilot";

function Page() {
  useScreenshotTool({ consent: false });
  return <h1>Orders</h1>;
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CopilotProvider
      whenAndWhere={false}
      runtimeUrl={runtimeUrl}
      credentials="include"
      storage={runtimeStorage()}
      onError={() => {}}
    >
      <Page />
      <CopilotPopup defaultOpen />
    </CopilotProvider>
  </StrictMode>,
);
