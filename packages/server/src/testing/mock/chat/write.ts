import { errorBody } from "../error-body.js";
import type { Frame, Writer } from "../format.js";
import { randomId } from "../signatures.js";
import type { MockService } from "./services.js";

const finishReasons = { stop: "stop", "tool-calls": "tool_calls", length: "length", refusal: "content_filter" };

export function chatWriter(
  model: string,
  includeUsage: boolean,
  service: MockService | undefined,
  signature: string,
): Writer {
  const created = Math.floor(Date.now() / 1000);
  const head = { id: `chatcmpl-${randomId()}`, object: "chat.completion.chunk", created, model };
  let callIndex = -1;

  function chunk(delta: object, finish_reason: string | null = null): Frame {
    return { ...head, choices: [{ index: 0, delta, finish_reason }] };
  }

  return {
    callIdPrefix: "call_",
    start: () => [chunk({ role: "assistant", content: null })],
    open(block) {
      if (block.type !== "tool-call") return [];
      const call = { id: block.id, type: "function", function: { name: block.name, arguments: "" } };
      const signed = service === "gemini" && callIndex < 0;
      const extra_content = signed ? { google: { thought_signature: signature } } : undefined;
      return [chunk({ tool_calls: [{ index: ++callIndex, ...call, extra_content }] })];
    },
    delta({ type }, delta) {
      if (type === "tool-call") return [chunk({ tool_calls: [{ index: callIndex, function: { arguments: delta } }] })];
      if (type === "reasoning" && service === "openrouter") {
        return [chunk({ reasoning: delta, reasoning_details: [{ type: "reasoning.text", text: delta, index: 0 }] })];
      }
      // OpenAI shows no reasoning in this format; compatible endpoints do, in this field.
      return [chunk(type === "text" ? { content: delta } : { reasoning_content: delta })];
    },
    close(block) {
      if (service !== "openrouter" || block.type !== "tool-call" || callIndex > 0) return [];
      return [chunk({ reasoning_details: [{ type: "reasoning.encrypted", data: signature, id: block.id, index: 0 }] })];
    },
    finish(reason, { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens }) {
      const total_tokens = inputTokens + outputTokens;
      const usage = {
        prompt_tokens: inputTokens,
        completion_tokens: outputTokens,
        total_tokens,
        prompt_tokens_details: { cached_tokens: cachedInputTokens, cache_write_tokens: cacheWriteTokens },
      };
      return [chunk({}, finishReasons[reason]), ...(includeUsage ? [{ ...head, choices: [], usage }] : []), "[DONE]"];
    },
    fail: (error) => [errorBody("chat", error)],
  };
}
