import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import {
  browserStorage,
  CopilotPopup,
  CopilotProvider,
  CopilotSidebar,
  useDiagnosticsTool,
  usePageTools,
  useScreenshotTool,
  useTool,
} from "sightline/react";
import { z } from "zod";
import "sightline/styles.css";

const { consent, mask, hostCapture, sidebar, reports } = JSON.parse(
  new URLSearchParams(location.search).get("set") ?? "{}",
);

async function paint(color) {
  await window.shutter;
  const pen = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d");
  pen.fillStyle = color;
  pen.fillRect(0, 0, innerWidth, innerHeight);
  return pen.canvas;
}

function Tools({ color }) {
  useScreenshotTool({ consent, capture: hostCapture ? () => paint(color) : undefined });
  useDiagnosticsTool({ consent });
  return null;
}

/** Owns the host's mask, which the other tools must honour too. */
function PageTools() {
  usePageTools({ consent, mask });
  return null;
}

function BugReports() {
  useTool("report_bug", {
    description: "File a bug with a picture.",
    parameters: z.object({ id: z.string() }),
    async execute({ id }, { getAttachment }) {
      const { name, mediaType, bytes } = await getAttachment(id);
      window.report = { name, mediaType, data: bytes.toBase64() };
      return "Filed.";
    },
  });
  return null;
}

function App() {
  const [mounted, setMounted] = useState(true);
  const [color, setColor] = useState("#f0f");
  return (
    <main style={{ position: "absolute", inset: 0, fontFamily: "sans-serif" }}>
      <div id="blue" style={{ width: 400, height: 200, background: "#00f" }} />
      <p className="salary" style={{ width: 400, height: 50, margin: 0, background: "#fcc" }}>
        Salary 91,000
      </p>
      <h1>Checkout</h1>
      <label>
        Card <input autoComplete="cc-number" defaultValue="4242 4242 4242 4242" />
      </label>
      <button type="button" onClick={() => setMounted(false)}>
        Unmount
      </button>
      <button type="button" onClick={() => setColor("#0f0")}>
        Green
      </button>
      <button type="button" style={{ display: "block", margin: "2000px 100px" }}>
        Export CSV
      </button>
      {mounted && <Tools color={color} />}
      <PageTools />
      {reports && <BugReports />}
    </main>
  );
}

z.config({ jitless: true });
window.errors = [];
createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CopilotProvider
      runtimeUrl="/api/copilot"
      storage={browserStorage({ scope: "ada" })}
      onError={(error) => errors.push(error.code)}
    >
      <App />
      {sidebar ? <CopilotSidebar defaultOpen defaultWidth={320} dir={sidebar} /> : <CopilotPopup defaultOpen />}
    </CopilotProvider>
  </StrictMode>,
);
