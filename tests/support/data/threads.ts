import fc from "fast-check";
import { imagePart } from "./images.js";

export const text = (value) => ({ type: "text", text: value });
export const call = (toolCallId, toolName = "look", json = "{}") => ({
  type: "tool-call",
  toolCallId,
  toolName,
  arguments: json,
});
export const user = (...content) => ({
  role: "user",
  content: content.map((part) => (typeof part === "string" ? text(part) : part)),
});
export const step = (...content) => ({
  ...user(...content),
  role: "assistant",
  model: { provider: "a", id: "m" },
  finishReason: "stop",
});
export const result = (toolCallId, content, more = {}) => ({
  role: "tool",
  toolCallId,
  toolName: "look",
  modelOutput: { type: "content", content },
  ...more,
});

/** Gives messages ids and parents, as one branch. */
export function chain(...messages) {
  let parentId = null;
  return messages.map((message, index) => {
    const whole = { id: `m${index}`, parentId, createdAt: index, ...message };
    if (message.role !== "tool") parentId = whole.id;
    return whole;
  });
}

export const target = (capabilities = {}, limits = {}) => ({
  provider: "a",
  capabilities: {
    toolImages: true,
    userImages: true,
    pdf: true,
    imageTypes: ["image/png", "image/jpeg"],
    ...capabilities,
  },
  limits: { imageBytes: 5e6, imagePixels: 8000, requestFiles: 20, requestBytes: 1e7, ...limits },
});

const anyText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 12 }),
  fc.constantFrom("", " ", "\0", "\ud83d", "a\r\nb"),
);
const json = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)));
const record = (model, ...requiredKeys) => fc.record(model, { requiredKeys, noNullPrototype: true });
const providerMetadata = record({ z: record({ signature: anyText, a: json }) });
const image = fc.nat(99).map((seed) => imagePart({ seed }));
const textPart = anyText.map(text);
const callId = fc.constantFrom("c1", "c2", "c3", "", "odd id!", "x".repeat(60));
const context = fc.array(
  record({ description: fc.constantFrom("row", "page"), value: anyText }, "description", "value"),
  { maxLength: 2 },
);
const parts = (...kinds) => fc.array(fc.oneof(...kinds), { maxLength: 4 });
const kind = fc.constant;

const anyUser = record({ role: kind("user"), content: parts(textPart, image), context }, "role", "content");
const anyStep = record(
  {
    role: kind("assistant"),
    content: parts(
      record({ type: fc.constantFrom("text", "reasoning"), text: anyText, providerMetadata }, "type", "text"),
      record(
        {
          type: kind("tool-call"),
          toolCallId: callId,
          toolName: fc.constantFrom("look", "9 bad.name"),
          arguments: fc.constantFrom("{}", "", "[1]", '{"a":'),
          providerMetadata,
        },
        ...["type", "toolCallId", "toolName", "arguments"],
      ),
    ),
    model: fc.constantFrom({ provider: "a", id: "m" }, { provider: "b", id: "m" }),
    finishReason: fc.constantFrom("stop", "tool-calls", "stopped"),
  },
  ...["role", "content"],
);
const anyResult = record(
  {
    role: kind("tool"),
    toolCallId: callId,
    toolName: kind("look"),
    modelOutput: fc.oneof(
      textPart,
      json.map((value) => ({ type: "json", value })),
      parts(textPart, image).map((content) => ({ type: "content", content })),
    ),
    imageDelivery: fc.constantFrom("either", "user-turn"),
    result: json,
    error: kind({ code: "tool_failed", message: "No" }),
    context,
  },
  ...["role", "toolCallId", "toolName", "modelOutput"],
);

/** Any branch that starts with a user message, however wrong its calls and results are. */
export const anyHistory = fc
  .tuple(anyUser, fc.array(fc.oneof(anyUser, anyStep, anyStep, anyResult, anyResult), { maxLength: 14, size: "max" }))
  .map(([first, rest]) => chain(first, ...rest));
