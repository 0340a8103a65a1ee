import { createRoot } from "react-dom/client";
import { ar } from "sightline/locales/ar";
import { de } from "sightline/locales/de";
import {
  browserStorage,
  CopilotPopup,
  CopilotProvider,
  useCommand,
  useMentions,
  useSuggestions,
  useTool,
} from "sightline/react";
import "sightline/styles.css";
import { z } from "zod";

z.config({ jitless: true });

const CUSTOMERS = [
  { label: "Acme Corp", description: "Leeds", data: { balance: 1200 } },
  { label: "Acme Labs", description: "York", data: { balance: 77 } },
  { label: "山田商事", data: "Pays in yen" },
];
const labels = { ar, de }[new URLSearchParams(location.search).get("language")];

function Orders() {
  useMentions({ search: (query) => CUSTOMERS.filter(({ label }) => label.includes(query)) });
  useCommand("summary", { description: "Sum up this page", prompt: "Sum up this page." });
  useSuggestions(["Which orders are late?"]);
  useTool("refund", {
    description: "Refund",
    parameters: z.object({ orderId: z.number() }),
    needsApproval: ({ orderId }) => orderId > 100,
    label: ({ args }) => `Refund order ${args.orderId}`,
    execute: () => ({ paidBack: true }),
  });
  return (
    <main>
      <h1>Orders</h1>
      <p>
        Ship to <b>Ada</b> <span data-copilot-mask="">at 4 Elm Road</span> by Friday.<span hidden>Unseen</span>
      </p>
      <table>
        <tbody>
          <tr>
            <td>Card</td>
            <td>4242 4242 4242 4242</td>
          </tr>
        </tbody>
      </table>
    </main>
  );
}

createRoot(document.getElementById("root")).render(
  <CopilotProvider runtimeUrl="/api/copilot" storage={browserStorage({ scope: "ada" })} onError={() => {}}>
    <Orders />
    <CopilotPopup defaultOpen labels={labels} onFeedback={() => {}} />
  </CopilotProvider>,
);
