import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import {
  browserStorage,
  CopilotPopup,
  CopilotProvider,
  CopilotSidebar,
  runtimeStorage,
  usePageActions,
  usePageTools,
  useScreenshotTool,
  useTool,
} from "sightline/react";
import "sightline/styles.css";
import { z } from "zod";
import "./page.css";
import { VIEWS } from "./views.js";

const { user, view = "dashboard", sidebar, onServer } = JSON.parse(new URLSearchParams(location.search).get("set"));

// In sessionStorage, so that a reload loses neither.
const recorded = (key) => JSON.parse(sessionStorage.getItem(user + key) ?? "[]");
const record = (key, value) => sessionStorage.setItem(user + key, JSON.stringify([...recorded(key), value]));
window.problems = () => recorded("problems");
window.refunds = () => recorded("refunds");
addEventListener("error", ({ message }) => record("problems", message));
addEventListener("unhandledrejection", ({ reason }) => record("problems", String(reason)));

function Tools() {
  useScreenshotTool({ mask: ".salary" });
  usePageTools();
  usePageActions();
  useTool("refund", {
    description: "Refund an order",
    parameters: z.object({ order: z.number() }),
    needsApproval: true,
    execute({ order }) {
      record("refunds", order);
      return "Refunded";
    },
  });
  return null;
}

const View = VIEWS[view];
const Chat = sidebar ? CopilotSidebar : CopilotPopup;
createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CopilotProvider
      runtimeUrl="/api/copilot"
      storage={onServer ? runtimeStorage() : browserStorage({ scope: user })}
      onError={({ code, message }) => record("problems", `${code}: ${message}`)}
    >
      <Tools />
      <main>
        <View />
      </main>
      <Chat defaultOpen />
    </CopilotProvider>
  </StrictMode>,
);
