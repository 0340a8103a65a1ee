import { DropdownMenu } from "radix-ui";
import { StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import "sightline/embed";
import {
  CopilotChat,
  CopilotPopup,
  CopilotProvider,
  CopilotSidebar,
  useCopilotEngine,
  usePageTools,
  useScreenshotTool,
} from "sightline/react";
import "sightline/styles.css";
import { z } from "zod";
import { MODALS } from "./libraries.js";
import "./page.css";

const { library, inner = library, form, defaultOpen } = JSON.parse(new URLSearchParams(location.search).get("set"));
const initialMessages = Array.from({ length: 24 }, (_, at) => ({
  role: at % 2 ? "assistant" : "user",
  content: `Line ${at}.`,
}));
const refund = { description: "Refund", parameters: z.object({}), needsApproval: true, execute: () => "Refunded" };

function Opener({ Modal, title, children }) {
  const [open, setOpen] = useState(false);
  window[`close${title}`] = () => setOpen(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Open {title}
      </button>
      <Modal open={open} close={() => setOpen(false)} title={title}>
        <div className="fields">
          <input aria-label={`${title} name`} />
          {children}
          <button type="button" className="save">
            Save {title}
          </button>
        </div>
      </Modal>
    </>
  );
}

function Menu() {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>More</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content>
          <DropdownMenu.Item>Archive</DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Tool() {
  const copilot = useCopilotEngine();
  usePageTools();
  useScreenshotTool();
  useEffect(() => copilot.registerTool("refund", refund), [copilot]);
  return null;
}

function setUpEmbed(element) {
  element.configure({ initialMessages });
  return element.registerTool("refund", refund);
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CopilotProvider runtimeUrl="/api/copilot" initialMessages={initialMessages}>
      <Tool />
      <main>
        <h1>Orders</h1>
        <Menu />
        <Opener Modal={MODALS[library]} title="Order">
          <Opener Modal={MODALS[inner]} title="Customer" />
          {form === "inline" && <CopilotChat className="inline" />}
        </Opener>
      </main>
      <div className="brand dark">
        {form === "popup" && <CopilotPopup defaultOpen={defaultOpen} />}
        {form === "sidebar" && <CopilotSidebar defaultOpen={defaultOpen} />}
        {form === "embed" && (
          <sightline-copilot
            runtime-url="/api/copilot"
            theme="dark"
            page-tools=""
            screenshots=""
            ref={setUpEmbed}
            open={defaultOpen}
          />
        )}
      </div>
    </CopilotProvider>
  </StrictMode>,
);
