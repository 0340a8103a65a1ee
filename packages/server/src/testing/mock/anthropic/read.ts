import type { FormatContext, ParsedRequest } from "../format.js";
import { Refusal } from "../refusal.js";
import { type MockMessage, type MockPart, message, textOf } from "../request.js";
import { type AnthropicBlock, type AnthropicBody, type AnthropicMessage, anthropicBody } from "./schema.js";
import { checkThinking } from "./thinking.js";
import { anthropicWriter } from "./write.js";

export function readAnthropic(json: unknown, context: FormatContext): ParsedRequest {
  const body = anthropicBody.parse(json);
  const cacheMarks = cacheMarksOf(json as Marked, body.messages);
  return {
    cacheMarks,
    conversation: {
      model: body.model,
      system: textOf(body.system),
      tools: body.tools.map(({ name }) => name),
      messages: body.messages.flatMap(toMessages),
    },
    async accept() {
      if (cacheMarks.length > 4) throw new Refusal("A maximum of 4 blocks with cache_control may be provided.");
      checkBlocks(body.system, "system");
      body.messages.forEach(checkMessage);
      checkServerTools(body);
      const last = body.messages.at(-1);
      const isPausedTurn = last?.content.some(({ type }) => type === "server_tool_use");
      if (last?.role === "assistant" && !isPausedTurn) {
        throw new Refusal(
          "This model does not support assistant message prefill. The conversation must end with a user message.",
        );
      }
      return anthropicWriter(body.model, await checkThinking(body, context));
    },
  };
}

/** The body as it was sent, which parsing has checked. */
interface Marked {
  cache_control?: unknown;
  system?: string | Marked[];
  messages?: Marked[];
  content?: string | Marked[];
}

function cacheMarksOf(sent: Marked, messages: AnthropicMessage[]): number[] {
  const marksIn = (blocks: Marked["content"], covered: number): number[] =>
    Array.isArray(blocks) ? blocks.flatMap(({ cache_control }) => (cache_control ? covered : [])) : [];
  let covered = 0;
  const inMessages = messages.flatMap((each, at) => {
    covered += toMessages(each).length;
    return marksIn(sent.messages?.[at]?.content, covered);
  });
  return [...marksIn(sent.system, 0), ...inMessages, ...marksIn([sent], covered)];
}

function checkMessage({ role, content }: AnthropicMessage, index: number): void {
  const path = `messages.${index}`;
  if (content.length === 0) throw new Refusal(`${path}: all messages must have non-empty content`);
  if (content.at(-1)?.type === "thinking") {
    throw new Refusal(`${path}: The final block in an assistant message cannot be \`thinking\`.`);
  }
  const foreign = role === "user" ? ["thinking", "tool_use"] : ["image", "document", "tool_result"];
  const misplaced = content.find(({ type }) => foreign.includes(type));
  if (misplaced) throw new Refusal(`${path}: \`${misplaced.type}\` blocks are not permitted in ${role} messages.`);
  checkBlocks(content, `${path}.content`);
}

/** A call of Claude's own may lack its result only in a turn that is still open: nothing but tool results follow it. */
function checkServerTools({ messages, tools }: AnthropicBody): void {
  const open = new Map<string, string>();
  for (const [index, { role, content }] of messages.entries()) {
    for (const block of content) {
      const [waiting] = open;
      if (waiting && role === "user" && block.type !== "tool_result") {
        const [id, name] = waiting;
        throw new Refusal(`\`${name}\` tool use with id \`${id}\` was found without a corresponding result block`);
      }
      if (block.type === "server_tool_use") open.set(block.id, block.name);
      if (block.type === "web_search_tool_result" && !open.delete(block.tool_use_id)) {
        throw new Refusal(
          `messages.${index}: Each result block must have a corresponding \`server_tool_use\` block before it.`,
        );
      }
    }
  }
  const missing = [...open.values()].find((name) => !tools.some((tool) => tool.name === name));
  if (missing) throw new Refusal(`A \`${missing}\` tool use is pending, but no such tool was provided.`);
}

function checkBlocks(blocks: AnthropicBlock[], parent: string): void {
  for (const [index, block] of blocks.entries()) {
    const path = `${parent}.${index}`;
    if (block.type === "text" && !block.text.trim()) {
      throw new Refusal(`${path}: text content blocks must be non-empty and contain non-whitespace text`);
    }
    if (block.type !== "tool_result") continue;
    if (block.is_error && block.content.some(({ type }) => type !== "text")) {
      throw new Refusal(`${path}.tool_result: all content must be type \`text\` if \`is_error\` is true`);
    }
    if (block.is_error && block.content.length === 0) {
      throw new Refusal(`${path}.tool_result: content cannot be empty if \`is_error\` is true`);
    }
    checkBlocks(block.content, `${path}.content`);
  }
}

/** Splits a message at its results and keeps the order, so that a result that is not first shows as out of place. */
function toMessages({ role, content }: AnthropicMessage): MockMessage[] {
  const messages: MockMessage[] = [];
  const parts: MockPart[] = [];
  function flush(): void {
    if (parts.length > 0) messages.push(message(role, parts.splice(0)));
  }
  for (const block of content) {
    parts.push(...toParts(block));
    if (block.type !== "tool_result") continue;
    flush();
    const result = { toolCallId: block.tool_use_id, isError: block.is_error };
    messages.push(message("tool", block.content.flatMap(toParts), result));
  }
  flush();
  return messages;
}

function toParts(block: AnthropicBlock): MockPart[] {
  switch (block.type) {
    case "text":
      return [block];
    case "thinking":
      return [{ type: "reasoning", text: block.thinking }];
    case "tool_use":
      return [{ type: "tool-call", id: block.id, name: block.name, args: block.input }];
    case "image":
    case "document": {
      const { source } = block;
      if (source.type === "url") return [{ type: "file", url: source.url }];
      if (source.type === "text") return [{ type: "text", text: source.data }];
      return [{ type: block.type === "image" ? "image" : "file", mediaType: source.media_type, data: source.data }];
    }
    case "redacted_thinking":
    case "server_tool_use":
    case "web_search_tool_result":
    case "tool_result":
      return [];
  }
}
