// A list of payments with a form. `change` alters it as an app would, and it outlives a reload. The secret is red.
import { useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import {
  browserStorage,
  CopilotPopup,
  CopilotProvider,
  runtimeStorage,
  useCopilotContext,
  usePageTools,
  useScreenshotTool,
  useSharedState,
} from "sightline/react";
import { z } from "zod";
import "sightline/styles.css";

const { start, onServer } = JSON.parse(new URLSearchParams(location.search).get("set"));

const money = (locale, currency) => (amount) => amount.toLocaleString(locale, { style: "currency", currency });
const FORMATS = [
  [(first, last) => `${first} ${last}`, String],
  [(first, last) => `${last}, ${first}`, money("en", "USD")],
  [(first, last) => `${first} ${last}`.toUpperCase(), money("de", "EUR")],
  [(first, last) => `${first[0]}${last}`.toLowerCase(), (amount) => `${(amount / 1000).toFixed(1)}k`],
];
const colorOf = (name) => ({ color: name.includes("Zelda") ? "red" : "black" });

function Ledger({ rows, typed, format, layout, isKeyed, hasLatest }) {
  const [nameIn, amountIn] = FORMATS[format];
  const [List, Row, Cell] = layout === "table" ? ["tbody", "tr", "td"] : ["section", "div", "span"];
  const cellsOf = ({ name, amount, tier }) => [nameIn(...name.split(" ")), amountIn(amount), tier];
  const list = (
    <List>
      {rows.map((row, at) => (
        <Row key={isKeyed ? row.name : at} className={row.name.split(" ")[0]}>
          {cellsOf(row).map((text, column) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the columns never change
            <Cell key={column} style={{ padding: 8, lineHeight: 2, ...(column < 2 && colorOf(row.name)) }}>
              {text}
            </Cell>
          ))}
        </Row>
      ))}
    </List>
  );
  const latest = rows.reduce((most, row) => (row.amount > most.amount ? row : most));
  return (
    <main style={{ font: "18px sans-serif", width: 420 }}>
      <form style={{ padding: 8 }}>
        <input aria-label="Name" value={typed?.name ?? ""} readOnly style={{ color: "red" }} />
        <input aria-label="Amount" value={typed?.amount ?? ""} readOnly style={{ color: "red" }} />
      </form>
      {hasLatest && (
        <p>
          Largest: <b style={colorOf(latest.name)}>{cellsOf(latest).slice(0, 2).join(" with ")}</b>
        </p>
      )}
      {layout === "table" ? <table>{list}</table> : list}
    </main>
  );
}

function Payments({ rows }) {
  useCopilotContext({ description: "Payments", value: rows });
  const schema = z.array(z.object({ name: z.string(), amount: z.number(), tier: z.string() }));
  [window.shared] = useSharedState("payments", { description: "The payments", schema, initial: rows });
  return null;
}

function PageHooks() {
  usePageTools();
  useScreenshotTool();
  return null;
}

function App() {
  const [state, setState] = useState(JSON.parse(sessionStorage.getItem("ledger")) ?? start);
  window.change = (next) => {
    sessionStorage.setItem("ledger", JSON.stringify(next));
    flushSync(() => setState(next));
  };
  return (
    <>
      {!state.lacksHooks && <PageHooks />}
      <Ledger {...state} />
      {state.sendsContext && <Payments rows={state.rows} />}
    </>
  );
}

z.config({ jitless: true });
createRoot(document.getElementById("root")).render(
  <CopilotProvider runtimeUrl="/api/copilot" storage={onServer ? runtimeStorage() : browserStorage({ scope: "ada" })}>
    <App />
    <CopilotPopup defaultOpen />
  </CopilotProvider>,
);
