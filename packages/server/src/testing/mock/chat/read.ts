import type { FormatContext, ParsedRequest } from "../format.js";
import { Refusal } from "../refusal.js";
import { type MockMessage, type MockPart, message, parseArgs, textOf, urlPart } from "../request.js";
import { type ChatEntry, chatBody } from "./schema.js";
import { checkService } from "./services.js";
import { chatWriter } from "./write.js";

export function readChat(json: unknown, { service, sign }: FormatContext): ParsedRequest {
  const body = chatBody.parse(json);
  const instructions = body.messages.filter(({ role }) => role === "system" || role === "developer");
  return {
    conversation: {
      model: body.model,
      system: textOf(instructions.flatMap(partsOf)),
      tools: body.tools.map((tool) => tool.function.name),
      messages: body.messages.flatMap(toMessages),
    },
    async accept() {
      body.messages.forEach(checkEntry);
      const signature = await sign("thought");
      checkService(body, service, signature);
      return chatWriter(body.model, body.stream_options?.include_usage === true, service, signature);
    },
  };
}

function checkEntry(entry: ChatEntry, index: number): void {
  if (entry.role !== "user" && entry.content?.some(({ type }) => type !== "text")) {
    throw new Refusal(`Invalid 'messages[${index}]'. Images and files are only allowed for messages with role 'user'.`);
  }
  if (entry.role === "assistant" && !entry.content && !entry.tool_calls) {
    throw new Refusal(`Invalid value for 'messages[${index}].content': expected a string, got null.`);
  }
  if (entry.content?.length === 0) throw new Refusal(`Invalid 'messages[${index}].content': empty array.`);
}

function partsOf({ content }: ChatEntry): MockPart[] {
  return (content ?? []).map((part) => {
    if (part.type === "text") return part;
    if (part.type === "image_url") return urlPart("image", part.image_url.url);
    return urlPart("file", part.file.file_data ?? part.file.file_id ?? "");
  });
}

function toMessages(entry: ChatEntry): MockMessage[] {
  if (entry.role === "user") return [message("user", partsOf(entry))];
  if (entry.role === "tool") return [message("tool", partsOf(entry), { toolCallId: entry.tool_call_id })];
  if (entry.role !== "assistant") return [];
  // Clients send "" as the content of a message that holds only calls.
  const parts = partsOf(entry).filter((part) => part.type !== "text" || part.text);
  const reasoning = entry.reasoning_content ?? entry.reasoning_details?.map(({ text }) => text).join("");
  if (reasoning) parts.unshift({ type: "reasoning", text: reasoning });
  for (const { id, function: call } of entry.tool_calls ?? []) {
    parts.push({ type: "tool-call", id, name: call.name, args: parseArgs(call.arguments) });
  }
  return [message("assistant", parts)];
}
