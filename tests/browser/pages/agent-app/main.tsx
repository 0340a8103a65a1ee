import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import {
  browserStorage,
  CopilotPopup,
  CopilotProvider,
  useCopilotContext,
  useReplyLinks,
  useScreenshotTool,
  useSharedState,
  useTool,
} from "sightline/react";
import { z } from "zod";
import "sightline/styles.css";

z.config({ jitless: true });
const { needsApproval, limits } = JSON.parse(new URLSearchParams(location.search).get("set") ?? "{}");
const schema = z.object({ title: z.string(), notes: z.string() });
const initial = { title: "Untitled", notes: "" };

function Field({ name }) {
  const [draft, setDraft] = useSharedState("draft", { description: "A draft", schema, initial, needsApproval });
  return (
    <input
      aria-label={name}
      value={draft[name]}
      onChange={({ target }) => setDraft({ ...draft, [name]: target.value })}
    />
  );
}

function App() {
  useScreenshotTool({ consent: false });
  useCopilotContext({ description: "Customer", value: "Ada Lovelace" });
  useReplyLinks((path) => routes.push(path));
  useTool("find_order", {
    description: "Finds an order.",
    parameters: z.object({}),
    execute: () => ({ order: ++window.found, sources: [{ title: "Order 7", url: "/orders/7?tab=items" }] }),
  });
  return (
    <main>
      <div style={{ width: 400, height: 200, background: "#00f" }} />
      <h1>Draft</h1>
      <Field name="title" />
      <Field name="notes" />
    </main>
  );
}

Object.assign(window, { problems: [], routes: [], found: 0 });
const note = ({ message }) => problems.push(message);
createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CopilotProvider
      runtimeUrl="/api/copilot"
      storage={browserStorage({ scope: "ada" })}
      limits={limits}
      onError={note}
      onWarning={note}
    >
      <App />
      <CopilotPopup defaultOpen />
    </CopilotProvider>
  </StrictMode>,
);
