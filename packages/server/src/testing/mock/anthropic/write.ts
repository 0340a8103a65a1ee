import { errorBody } from "../error-body.js";
import type { Block, Frame, Writer } from "../format.js";
import { randomId } from "../signatures.js";

const stopReasons = { stop: "end_turn", "tool-calls": "tool_use", length: "max_tokens", refusal: "refusal" };

export function anthropicWriter(model: string, signThinking: (thinking: string) => Promise<string>): Writer {
  return {
    callIdPrefix: "toolu_",
    start(input_tokens) {
      const message = { id: `msg_${randomId()}`, type: "message", role: "assistant", model, content: [] };
      const progress = { stop_reason: null, stop_sequence: null, usage: { input_tokens, output_tokens: 0 } };
      return [{ type: "message_start", message: { ...message, ...progress } }, { type: "ping" }];
    },
    open: (block) => [{ type: "content_block_start", index: block.index, content_block: emptyBlock(block) }],
    delta(block, delta) {
      if (block.type === "tool-call") return [change(block, { type: "input_json_delta", partial_json: delta })];
      if (block.type === "text") return [change(block, { type: "text_delta", text: delta })];
      return [change(block, { type: "thinking_delta", thinking: delta })];
    },
    async close(block) {
      const stop = { type: "content_block_stop", index: block.index };
      if (block.type !== "reasoning") return [stop];
      return [change(block, { type: "signature_delta", signature: await signThinking(block.content) }), stop];
    },
    finish: (reason, { inputTokens, outputTokens, cachedInputTokens: cached, cacheWriteTokens: written }) => [
      {
        type: "message_delta",
        delta: { stop_reason: stopReasons[reason], stop_sequence: null },
        usage: {
          input_tokens: inputTokens - cached - written,
          cache_creation_input_tokens: written,
          cache_read_input_tokens: cached,
          output_tokens: outputTokens,
        },
      },
      { type: "message_stop" },
    ],
    fail: (error) => [errorBody("anthropic", error)],
  };
}

function change({ index }: Block, delta: object): Frame {
  return { type: "content_block_delta", index, delta };
}

function emptyBlock(block: Block): object {
  if (block.type === "tool-call") return { type: "tool_use", id: block.id, name: block.name, input: {} };
  return block.type === "text" ? { type: "text", text: "" } : { type: "thinking", thinking: "", signature: "" };
}
