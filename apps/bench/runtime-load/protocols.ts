import type { Protocol } from "./load.js";

/** By the name of the process that speaks each. */
export const protocols = {
  provider: {
    path: "/v1/responses",
    body: (text) => ({ input: [{ role: "user", content: [{ type: "input_text", text }] }] }),
    token: "response.output_text.delta",
    end: "response.completed",
  },
  "package-alone": {
    path: "/",
    body: (text) => ({ prompt: [{ role: "user", content: [{ type: "text", text }] }] }),
    token: "whole",
    end: "whole",
  },
  sightline: {
    path: "/api/copilot",
    body: (content) => ({ threadId: "t", runId: "r", messages: [{ id: "m", role: "user", content }] }),
    token: "TEXT_MESSAGE_CONTENT",
    end: "RUN_FINISHED",
  },
  "stream-text": {
    path: "/",
    body: (text) => ({ messages: [{ id: "m", role: "user", parts: [{ type: "text", text }] }] }),
    token: "text-delta",
    end: "finish",
  },
} satisfies Record<string, Protocol>;
