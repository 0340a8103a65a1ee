import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import {
  browserStorage,
  CopilotPopup,
  CopilotProvider,
  elementForReference,
  runtimeStorage,
  useAppMap,
  usePageActions,
  usePageTools,
  useRoutines,
  useTool,
} from "sightline/react";
import "sightline/styles.css";
import { z } from "zod";

const query = new URLSearchParams(location.search);
const {
  html,
  nextHtml,
  script,
  onServer,
  consent = false,
  approval,
  asksFor,
  mask,
  unsaved,
  routines,
} = JSON.parse(query.get("set"));
const app = document.getElementById("app");
app.style.fontFamily = "sans-serif";
app.innerHTML = query.has("next") ? (nextHtml ?? "<h1>Second page</h1><label>Note <input></label>") : html;

// What the app has been told to do. It outlives a page load.
window.done = () => JSON.parse(sessionStorage.done ?? "[]");
window.did = (what) => {
  sessionStorage.done = JSON.stringify([...done(), what]);
  app.append(Object.assign(document.createElement("p"), { textContent: `Did ${what}` }));
};
window.events = [];
window.nextPage = `${location.search}&next`;
// The app's own code, which runs before the chat has mounted.
document.head.append(Object.assign(document.createElement("script"), { textContent: script ?? "" }));
const storage = (onServer ? runtimeStorage : browserStorage)({ scope: "ada" });

function Tools() {
  usePageTools({ consent });
  usePageActions({
    consent,
    mask,
    approval: asksFor ? (step) => step.name === asksFor : approval,
    onAction: window.onAction,
  });
  useTool("tag_of", {
    description: "The tag of an element",
    parameters: z.object({ ref: z.string() }),
    execute: async ({ ref }, context) => (await elementForReference(ref, context)).localName,
  });
  return null;
}

function AppMap() {
  useAppMap(window.appMap);
  return null;
}

function Routines() {
  window.routines = useRoutines({ routines, consent });
  return null;
}

createRoot(document.getElementById("chat")).render(
  <StrictMode>
    <CopilotProvider
      onEvent={(event) => window.events.push(event)}
      runtimeUrl="/api/copilot"
      storage={unsaved ? undefined : storage}
    >
      <Tools />
      {routines && <Routines />}
      {window.appMap && <AppMap />}
      <CopilotPopup defaultOpen />
    </CopilotProvider>
  </StrictMode>,
);
