import { useState } from "react";
import { createRoot } from "react-dom/client";
import {
  browserStorage,
  ChatMessage,
  CopilotChat,
  CopilotPopup,
  CopilotProvider,
  CopilotSidebar,
  useCopilotEngine,
  useScreenshotTool,
  useTool,
} from "sightline/react";
import "sightline/styles.css";
import { z } from "zod";
import "./page.css";

z.config({ jitless: true });

const {
  form = "popup",
  seeded = 0,
  faulty,
  ...settings
} = JSON.parse(new URLSearchParams(location.search).get("set") ?? "{}");
const Form = { popup: CopilotPopup, sidebar: CopilotSidebar, inline: CopilotChat }[form];
const initialMessages = Array.from({ length: seeded }, (_, at) => ({
  role: at % 2 ? "assistant" : "user",
  content: `Line ${at}.${" Some more words.".repeat(at % 7)}`,
}));

async function drawChart() {
  const canvas = new OffscreenCanvas(480, 270);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, 480, 270);
  pen.fillStyle = "#6366f1";
  for (const [at, height] of [90, 130, 110, 170, 150, 220].entries())
    pen.fillRect(30 + at * 72, 250 - height, 56, height);
  return (await canvas.convertToBlob()).arrayBuffer();
}

function Tools() {
  window.copilot = useCopilotEngine();
  useScreenshotTool();
  useTool("show_chart", {
    description: "Draw a chart",
    parameters: z.object({ chartId: z.string() }),
    execute: drawChart,
    toModelOutput: (data) => ({ type: "content", content: [{ type: "image", data }] }),
  });
  useTool("refund_order", {
    description: "Refund an order",
    parameters: z.object({ order: z.number(), note: z.string() }),
    needsApproval: true,
    execute: ({ order }) => ({ refunded: order }),
  });
  useTool("sync_ledger", { description: "Never ends", parameters: z.object({}), execute: () => new Promise(() => {}) });
  useTool("check_stock", {
    description: "Always fails",
    parameters: z.object({}),
    execute: () => Promise.reject(new Error("The warehouse did not answer.")),
  });
  return null;
}

window.errors = [];

function BadTool() {
  useTool("list_all", { description: "Its schema is no object", parameters: z.array(z.string()), execute() {} });
  return null;
}

function Message(props) {
  if (!window.mended && props.message.content[0]?.text === "Boom") throw new Error("It broke.");
  return <ChatMessage {...props} />;
}

function Page() {
  const [scope, setScope] = useState("ada");
  return (
    <CopilotProvider
      runtimeUrl="/api/copilot"
      storage={browserStorage({ scope })}
      initialMessages={initialMessages}
      onError={(error) => errors.push(error.message)}
    >
      <main>
        <h1>Orders</h1>
        <p>
          <button type="button" onClick={() => setScope("bob")}>
            Switch user
          </button>
        </p>
        <div className="slot">
          <Form onFeedback={() => {}} components={faulty && { Message }} {...settings} />
        </div>
      </main>
      <Tools />
      {faulty && <BadTool />}
    </CopilotProvider>
  );
}

createRoot(document.getElementById("root")).render(<Page />);
