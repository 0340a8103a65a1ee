// A Runtime with default limits, for a process whose heap is capped. Its provider reads each request and says "Hi".
import { serve } from "@hono/node-server";
import { compatible } from "sightline/compatible";
import { createRuntime } from "sightline/server";

const chunk = { choices: [{ index: 0, delta: { content: "Hi" }, finish_reason: "stop" }] };

async function fetch(url, init) {
  await new Request(url, init).arrayBuffer();
  return new Response(`data: ${JSON.stringify(chunk)}\n\n`, { headers: { "content-type": "text/event-stream" } });
}

const runtime = createRuntime({
  model: compatible("model", {
    baseURL: "http://127.0.0.1:9/v1",
    fetch,
    limits: { imageBytes: 3e7, requestBytes: 3e7 },
  }),
  authenticate: () => "ada",
  onWarning() {},
});
serve({ fetch: runtime.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send(port));
process.on("disconnect", () => process.exit());
