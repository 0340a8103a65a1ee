import { useEffect, useState } from "react";
import { flushSync } from "react-dom";
import {
  browserStorage,
  CopilotChat,
  CopilotProvider,
  useCopilotEngine,
  useScreenshotTool,
  useThreads,
  useTool,
} from "sightline/react";
import { z } from "zod";

/** The test's server counts each run, which outlives a reload, and decides when it ends. */
async function work(_, { toolCallId }) {
  return (await fetch(`/api/work?call=${toolCallId}`)).text();
}

function Tools() {
  const copilot = useCopilotEngine();
  useEffect(() => void Object.assign(window, { copilot, state: copilot.store.getState }), [copilot]);
  useScreenshotTool({ consent: false });
  useTool("work", { description: "Do some work", parameters: z.object({}), execute: work });
  useTool("pay", { description: "Pay", parameters: z.object({}), needsApproval: true, execute: work });
  useTool("picture", {
    description: "Show a picture",
    parameters: z.object({ seed: z.number(), bytes: z.number() }),
    execute: async ({ seed, bytes }) => (await fetch(`/api/picture?seed=${seed}&bytes=${bytes}`)).arrayBuffer(),
    toModelOutput: (data) => ({ type: "content", content: [{ type: "image", data, mediaType: "image/png" }] }),
  });
  return null;
}

function OwnList() {
  const threads = useThreads();
  useEffect(() => void Object.assign(window, { threads }));
  return <output data-testid="titles">{threads.threads.map(({ title }) => title).join(" | ")}</output>;
}

export function App({ ownList = false }) {
  const [scope, setScope] = useState("ada");
  useEffect(() => {
    const signIn = (scope) => flushSync(() => setScope(scope));
    Object.assign(window, { browserStorage, signIn, errors: [] });
  }, []);
  return (
    <CopilotProvider
      whenAndWhere={false}
      runtimeUrl="/api/copilot"
      storage={browserStorage({ scope })}
      onError={(error) => window.errors.push(error.code)}
    >
      <Tools />
      <CopilotChat />
      {ownList && <OwnList />}
    </CopilotProvider>
  );
}
