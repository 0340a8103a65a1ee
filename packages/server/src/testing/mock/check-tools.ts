import { Refusal } from "./refusal.js";
import type { MockApi, MockRequest } from "./request.js";

// What all the services accept. Each alone takes a little more, but a thread may move between them.
const portableId = /^[A-Za-z0-9_-]{1,40}$/;
const portableName = /^[A-Za-z_][A-Za-z0-9_-]{0,63}$/;

const wording: Record<Exclude<MockApi, "images">, { unanswered(id: string): string; unasked(id: string): string }> = {
  responses: {
    unanswered: (id) => `No tool output found for function call ${id}.`,
    unasked: (id) => `No tool call found for function call output with call_id ${id}.`,
  },
  chat: {
    unanswered: (id) => `An assistant message with 'tool_calls' must be followed by a tool message for ${id}.`,
    unasked: (id) => `Messages with role 'tool' must be a response to a preceding message with 'tool_calls': ${id}.`,
  },
  anthropic: {
    unanswered: (id) => `\`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${id}.`,
    unasked: (id) => `unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${id}.`,
  },
  gemini: {
    unanswered: (id) => `Each function call part needs a function response part in the next turn: ${id}.`,
    unasked: (id) => `A function response turn must come immediately after its function call turn: ${id}.`,
  },
};

/** Checks tool names, call ids, and that calls and results pair up. */
export function checkTools(api: keyof typeof wording, { tools, messages }: MockRequest): void {
  for (const name of tools) checkName(name);
  if (new Set(tools).size < tools.length) throw new Refusal("tools: Tool names must be unique.");

  const seen = new Set<string>();
  const open = new Set<string>();
  function requireAnswers(): void {
    for (const id of open) throw new Refusal(wording[api].unanswered(id));
  }

  for (const { role, parts, toolCallId = "" } of messages) {
    if (role === "tool") {
      if (!open.delete(toolCallId)) throw new Refusal(wording[api].unasked(toolCallId));
      continue;
    }
    // Only Responses lets other items stand between a call and its result.
    if (api !== "responses") requireAnswers();
    for (const part of parts) {
      if (part.type !== "tool-call") continue;
      checkName(part.name);
      if (!portableId.test(part.id)) throw new Refusal(`Invalid call id '${part.id}': it must match ${portableId}.`);
      if (seen.has(part.id)) throw new Refusal(`Tool call ids must be unique: ${part.id}.`);
      seen.add(part.id);
      open.add(part.id);
    }
  }
  requireAnswers();
}

function checkName(name: string): void {
  if (!portableName.test(name)) throw new Refusal(`Invalid tool name '${name}': it must match ${portableName}.`);
}
