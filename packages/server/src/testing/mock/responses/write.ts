import { errorBody } from "../error-body.js";
import type { Block, FormatContext, Frame, Writer } from "../format.js";
import { randomId } from "../signatures.js";
import type { ResponsesBody } from "./schema.js";

const idPrefixes = { reasoning: "rs", text: "msg", "tool-call": "fc" };
const maxStoredItems = 10_000;

/** An item that follows reasoning holds that reasoning's id in its own, so the pair is checked with no memory. */
export function reasoningIdBefore(itemId: string): string | undefined {
  return /^(?:msg|fc)_(rs_\w+)$/.exec(itemId)?.[1];
}

export function responsesWriter(body: ResponsesBody, { sign, storedItems }: FormatContext): Writer {
  const { model, store } = body;
  const encrypts = body.include?.includes("reasoning.encrypted_content");
  const output: object[] = [];
  const head = { id: `resp_${randomId()}`, object: "response", created_at: Math.floor(Date.now() / 1000), model };
  let sequence = 0;
  let id = "";

  function event(type: string, fields: object): Frame {
    return { type, sequence_number: sequence++, ...fields };
  }

  function responseEvent(type: string, status: string, fields?: object): Frame {
    const response = { ...head, status, store, output, error: null, incomplete_details: null, usage: null, ...fields };
    return event(`response.${type}`, { response });
  }

  function itemEvent(type: string, block: Block, fields: object): Frame {
    const position = { reasoning: { summary_index: 0 }, text: { content_index: 0 }, "tool-call": {} }[block.type];
    return event(`response.${type}`, { item_id: id, output_index: block.index, ...position, ...fields });
  }

  return {
    callIdPrefix: "call_",
    start: () => [responseEvent("created", "in_progress"), responseEvent("in_progress", "in_progress")],
    open(block) {
      const followsReasoning = id.startsWith("rs_") && (store || encrypts);
      id = `${idPrefixes[block.type]}_${followsReasoning ? id : randomId()}`;
      const item = itemOf(block, id, "in_progress");
      const added = event("response.output_item.added", { output_index: block.index, item });
      if (block.type === "tool-call") return [added];
      const type = block.type === "text" ? "content_part.added" : "reasoning_summary_part.added";
      return [added, itemEvent(type, block, { part: partOf(block) })];
    },
    delta(block, delta) {
      if (block.type === "text") return [itemEvent("output_text.delta", block, { delta, logprobs: [] })];
      const type = block.type === "reasoning" ? "reasoning_summary_text.delta" : "function_call_arguments.delta";
      return [itemEvent(type, block, { delta })];
    },
    async close(block) {
      const secret = block.type === "reasoning" && encrypts ? { encrypted_content: await sign("reasoning", id) } : {};
      const item = { ...itemOf(block, id, "completed"), ...secret };
      output.push(item);
      if (store) storedItems.set(id, item);
      if (storedItems.size > maxStoredItems) storedItems.delete(storedItems.keys().next().value as string);

      const { type, content } = block;
      const frames =
        type === "tool-call"
          ? [itemEvent("function_call_arguments.done", block, { arguments: content })]
          : [
              itemEvent(type === "text" ? "output_text.done" : "reasoning_summary_text.done", block, { text: content }),
              itemEvent(type === "text" ? "content_part.done" : "reasoning_summary_part.done", block, {
                part: partOf(block),
              }),
            ];
      return [...frames, event("response.output_item.done", { output_index: block.index, item })];
    },
    finish(reason, { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens }) {
      const usage = {
        input_tokens: inputTokens,
        input_tokens_details: { cached_tokens: cachedInputTokens, cache_write_tokens: cacheWriteTokens },
        output_tokens: outputTokens,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: inputTokens + outputTokens,
      };
      if (reason === "stop" || reason === "tool-calls") return [responseEvent("completed", "completed", { usage })];
      const incomplete_details = { reason: reason === "length" ? "max_output_tokens" : "content_filter" };
      return [responseEvent("incomplete", "incomplete", { usage, incomplete_details })];
    },
    fail(failure) {
      const { error } = errorBody("responses", failure);
      const code = error.code ?? error.type;
      return [
        event("error", { error: { ...error, code } }),
        responseEvent("failed", "failed", { error: { code, message: error.message } }),
      ];
    },
  };
}

function partOf({ type, content: text }: Block): object {
  return type === "text" ? { type: "output_text", text, annotations: [] } : { type: "summary_text", text };
}

function itemOf(block: Block, id: string, status: "in_progress" | "completed"): object {
  if (block.type === "tool-call") {
    return { id, type: "function_call", status, call_id: block.id, name: block.name, arguments: block.content };
  }
  const parts = status === "completed" ? [partOf(block)] : [];
  if (block.type === "reasoning") return { id, type: "reasoning", summary: parts };
  return { id, type: "message", status, role: "assistant", content: parts };
}
