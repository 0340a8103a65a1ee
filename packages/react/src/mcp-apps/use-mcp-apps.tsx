import { useEffect } from "react";
import { MCP_APP } from "#core/wire/mcp-apps";
import { chunk } from "../components/loading/chunk.js";
import { Lazy } from "../components/loading/lazy.js";
import { perEngine } from "../hooks/per-engine.js";
import { useResultView } from "../hooks/tool-looks.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";

const viewChunk = /* @__PURE__ */ chunk(() => import("./app-view.js"));

/** The results that have come in this tab and have not been shown yet. Any other view is a restored one. */
const freshResultsOf = /* @__PURE__ */ perEngine(() => new WeakSet<object>());

/** Shows the views of the Runtime's `mcpApps` tools in the chat. */
export function useMcpApps(): void {
  const copilot = useCopilotEngine();
  const fresh = freshResultsOf(copilot);
  useEffect(
    () =>
      copilot.onEvent((event) => {
        if (event.type === "call" && event.status === "done") fresh.add(Object(event.result.result));
      }),
    [copilot, fresh],
  );
  useResultView(MCP_APP, (call) => (
    <Lazy code={viewChunk} show={(code) => <code.AppView call={call} fresh={fresh} />} />
  ));
}
