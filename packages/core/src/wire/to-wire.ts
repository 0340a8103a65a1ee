import { CopilotError } from "../errors.js";
import type { AssistantMessage, Message, ToolMessage, UserMessage, UserPart } from "../messages.js";
import { textOf, toolCallsOf } from "../messages.js";
import type { PartLayout, WireMessage, WirePart, WireResult, WireStep, WireUser } from "./schemas.js";
import { stepFieldsOf } from "./step-fields.js";

/** Files must be loaded first. */
export function toWireMessage(message: Message): WireMessage {
  if (message.role === "user") return toWireUser(message);
  return message.role === "assistant" ? toWireStep(message) : toWireResult(message);
}

function toWireUser({ id, parentId, createdAt, content, context, editOf, call, summary }: UserMessage): WireUser {
  const [only, ...others] = content;
  return {
    id,
    role: "user",
    content: only?.type === "text" && !others.length ? only.text : content.map(toWirePart),
    metadata: { sightline: { parentId, createdAt, context, editOf, call, summary, follows: !editOf } },
  };
}

export function toWireStep(message: AssistantMessage): WireStep {
  const { id, parentId, createdAt, files } = message;
  const toolCalls = toolCallsOf(message).map(({ toolCallId, toolName, arguments: json }) => ({
    id: toolCallId,
    type: "function" as const,
    function: { name: toolName, arguments: json },
  }));
  const layout = message.content.flatMap((part): PartLayout[] => {
    const { providerMetadata } = part;
    if (part.type === "text") return [{ type: "text", length: part.text.length, providerMetadata }];
    if (part.type === "reasoning") return [part];
    return part.partial ? [] : [{ type: "tool-call", providerMetadata }];
  });
  return {
    id,
    role: "assistant",
    content: textOf(message),
    ...(toolCalls.length > 0 && { toolCalls }),
    metadata: { sightline: { parentId, createdAt, ...stepFieldsOf(message), layout, files: files?.map(toWirePart) } },
  };
}

export function toWireResult(message: ToolMessage): WireResult {
  const { id, parentId, createdAt, toolCallId, modelOutput: output, imageDelivery, result, error, context } = message;
  const json = output.type === "json" || undefined;
  return {
    id,
    role: "tool",
    toolCallId,
    content:
      output.type === "content"
        ? output.content.map(toWirePart)
        : output.type === "text"
          ? output.text
          : JSON.stringify(output.value),
    ...(error && { error: error.message }),
    metadata: { sightline: { parentId, createdAt, json, imageDelivery, result, error, context } },
  };
}

function toWirePart(part: UserPart): WirePart {
  if (part.type === "text") return { type: "text", text: part.text };
  const { type, id, name, mediaType, data } = part;
  if (data === undefined) throw new CopilotError("invalid_usage", "Load stored files before sending them.");
  return { type, id, source: { type: "data", value: data, mimeType: mediaType }, ...(name && { metadata: { name } }) };
}
