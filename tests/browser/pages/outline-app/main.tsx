import { useState } from "react";
import { createRoot } from "react-dom/client";
import { browserStorage, CopilotPopup, CopilotProvider, CopilotSidebar, usePageTools } from "sightline/react";
import "sightline/styles.css";

const { consent, sidebar } = JSON.parse(new URLSearchParams(location.search).get("set") ?? "{}");

function Orders() {
  const [view, setView] = useState("list");
  const [notice, setNotice] = useState("");
  window.setView = setView;
  return (
    <main style={{ fontFamily: "sans-serif" }}>
      <h1>Orders</h1>
      <p>Every order of the last two weeks is kept here, with its customer and what they paid.</p>
      {view === "list" && (
        <button type="button" onClick={() => setView("form")}>
          New order
        </button>
      )}
      {view === "spinner" && <progress aria-label="Fetching" />}
      {view === "words" && <p>Loading…</p>}
      {view === "form" && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            setView("spinner");
            setNotice("The order was saved.");
            setTimeout(() => {
              setNotice("");
              setView("list");
            }, 2500);
          }}
        >
          <input aria-label="Customer" />
          <button type="submit">Save</button>
        </form>
      )}
      <p role="status">{notice}</p>
      <a href={`${location.search}&page=2`}>{location.search.includes("page=2") ? "Second page" : "Next page"}</a>
      <button
        type="button"
        style={{ position: "fixed", right: 120, bottom: 300 }}
        onClick={() => setNotice("Exported.")}
      >
        Export
      </button>
    </main>
  );
}

function Chat() {
  usePageTools({ consent });
  return sidebar ? <CopilotSidebar defaultOpen /> : <CopilotPopup defaultOpen />;
}

createRoot(document.getElementById("root")).render(
  <CopilotProvider runtimeUrl="/api/copilot" storage={browserStorage({ scope: "ada" })}>
    <Orders />
    <Chat />
  </CopilotProvider>,
);
