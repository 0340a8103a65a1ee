import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import {
  browserStorage,
  CopilotPopup,
  CopilotProvider,
  useMcpApps,
  usePageActions,
  usePageTools,
  useTool,
  useViews,
  useWebMcp,
} from "sightline/react";
import { z } from "zod";
import "sightline/styles.css";

const settings = JSON.parse(new URLSearchParams(location.search).get("set"));
// Only for the page's own schemas, so that the kit has to see to its own.
z.config({ jitless: true });
const order = z.object({ id: z.number() });
const nothing = z.object({});
z.config({ jitless: undefined });
const orders = Array.from({ length: 2000 }, (_, at) => ({
  id: at + 1,
  customer: { name: at ? `Customer ${at}` : "=1+1 <b>Ada</b>" },
  region: ["Europe", "Americas", "Asia"][at % 3],
  total: ((at * 37) % 1000) - 5,
}));
Object.assign(window, { errors: [], ran: [] });

function Orders() {
  const execute = (name) => (args) => {
    ran.push([name, args.id]);
    return { id: args.id, secret: "for the page only" };
  };
  const toModelOutput = ({ id }) => ({ type: "json", value: { id } });
  useTool("open_order", { description: "Open", parameters: order, execute: execute("open"), toModelOutput });
  useTool("read_note", {
    description: "Read a private note",
    parameters: nothing,
    execute: (_, { askConsent }) => askConsent({ topic: "note", content: "PIN 1" }),
  });
  const guarded = { parameters: order, needsApproval: true, toModelOutput };
  useTool("cancel_order", { ...guarded, description: "Cancel", execute: execute("cancel") });
  useTool("delete_order", { ...guarded, description: "Delete", execute: execute("delete") });
  return null;
}

function Page() {
  const [hasOrders, setHasOrders] = useState(true);
  useViews();
  useMcpApps();
  usePageTools();
  usePageActions();
  useTool("list_orders", { description: "List the orders", parameters: nothing, execute: () => ({ orders }) });
  useWebMcp({
    tools: ["open_order", "read_note", "delete_order", "read_page"],
    toolsWithApproval: ["cancel_order", "act_on_page"],
  });
  return (
    <>
      <h1>Orders</h1>
      <button type="button" onClick={() => setHasOrders(false)}>
        Leave
      </button>
      {hasOrders && <Orders />}
    </>
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CopilotProvider
      runtimeUrl={settings.runtimeUrl ?? "/api/copilot"}
      headers={{ authorization: "ada" }}
      storage={browserStorage({ scope: "ada" })}
      onError={(error) => errors.push(error.message)}
    >
      <Page />
      <CopilotPopup defaultOpen />
    </CopilotProvider>
  </StrictMode>,
);
