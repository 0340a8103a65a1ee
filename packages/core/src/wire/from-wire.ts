import { CopilotError } from "../errors.js";
import { defined } from "../fields.js";
import { checkImage } from "../files/image.js";
import { parseJson } from "../json.js";
import type {
  AssistantMessage,
  AssistantPart,
  ImagePart,
  ModelOutput,
  TextPart,
  ToolCallPart,
  ToolMessage,
  UserMessage,
  UserPart,
} from "../messages.js";
import type { WirePart, WireResult, WireStep, WireUser } from "./schemas.js";
import { stepFieldsOf } from "./step-fields.js";

/** Where the receiver puts a message. It decides how far to trust the place that the sender's extras claim. */
export interface Place<Parent = string | null> {
  parentId: Parent;
  createdAt: number;
}

export function fromWireUser({ id, content, metadata }: WireUser, place: Place): UserMessage {
  const parts: UserPart[] = typeof content === "string" ? [{ type: "text", text: content }] : content.map(fromWirePart);
  const { context, editOf, call } = metadata?.sightline ?? {};
  return defined({ id, ...place, role: "user", content: parts, context, editOf, call });
}

export function fromWireStep(
  { id, content: text = "", toolCalls = [], metadata }: WireStep,
  place: Place,
): AssistantMessage {
  const extras = metadata?.sightline;
  const calls = toolCalls.map(
    ({ id: toolCallId, function: { name, arguments: json } }): ToolCallPart => ({
      type: "tool-call",
      toolCallId,
      toolName: name,
      arguments: json,
    }),
  );
  const content: AssistantPart[] = [];
  let textAt = 0;
  let callAt = 0;
  for (const slot of extras?.layout ?? []) {
    const { providerMetadata } = slot;
    if (slot.type === "reasoning") {
      content.push(slot);
    } else if (slot.type === "text") {
      content.push(defined({ type: "text", text: text.slice(textAt, textAt + slot.length), providerMetadata }));
      textAt += slot.length;
    } else {
      const call = calls[callAt++];
      if (call) content.push(defined({ ...call, providerMetadata }));
    }
  }
  // Whatever the layout does not cover, which is everything from a peer that sends none.
  if (textAt < text.length) content.push({ type: "text", text: text.slice(textAt) });
  content.push(...calls.slice(callAt));

  const finishReason = extras ? extras.finishReason : calls.length ? "tool-calls" : "stop";
  const files = extras?.files?.map(fromWirePart);
  return defined({ id, ...place, role: "assistant", content, ...stepFieldsOf(extras), finishReason, files });
}

export function fromWireResult(wire: WireResult, place: Place<string>, toolName: string): ToolMessage {
  const { id, toolCallId, content, error } = wire;
  const extras = wire.metadata?.sightline;
  const value = typeof content === "string" && (!extras || extras.json) ? parseJson(content) : undefined;
  let modelOutput: ModelOutput;
  if (typeof content !== "string") modelOutput = { type: "content", content: content.map(fromWireOutputPart) };
  else if (extras?.json && value !== undefined) modelOutput = { type: "json", value };
  else modelOutput = { type: "text", text: content || (!extras && error) || "" };
  return defined({
    id,
    ...place,
    role: "tool",
    toolCallId,
    toolName,
    modelOutput,
    imageDelivery: extras?.imageDelivery,
    result: extras ? extras.result : (value ?? (typeof content === "string" ? content : undefined)),
    error: extras?.error ?? (error ? { code: "tool_failed", message: error } : undefined),
    context: extras?.context,
  });
}

function fromWireOutputPart(wire: WirePart): TextPart | ImagePart {
  if (wire.type !== "text" && wire.type !== "image") return { type: "text", text: `[A ${wire.type} was left out.]` };
  return fromWirePart(wire) as TextPart | ImagePart;
}

function fromWirePart(wire: WirePart): UserPart {
  if (wire.type === "text") return { type: "text", text: wire.text };
  const { type, source, id } = wire;
  const name = wire.metadata?.name;
  if (type === "image") return defined({ type, ...checkImage(source.type === "data" ? source.value : null), id, name });
  if (type === "document" && source.type === "data") {
    const data =
      /[^A-Za-z0-9+/]/.test(source.value.replace(/==?$/, "")) || source.value.length % 4 ? null : source.value;
    if (data?.startsWith("JVBERi")) return defined({ type, mediaType: "application/pdf", data, id, name });
    if (data !== null && source.mimeType.startsWith("text/")) {
      return defined({ type, mediaType: "text/plain", data, id, name });
    }
  }
  throw new CopilotError("invalid_attachment", "An attachment must be an image, a PDF or text, sent as base64 data.");
}
