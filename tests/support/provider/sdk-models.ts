import { createAnthropic } from "@ai-sdk/anthropic";
import { createAzure } from "@ai-sdk/azure";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createMockProvider } from "sightline/testing";

const models = {
  responses: (settings, id = "gpt-6-luna") => createOpenAI(settings).responses(id),
  chat: (settings, id = "gpt-5.2") => createOpenAI(settings).chat(id),
  anthropic: (settings, id = "claude-sonnet-5-6") => createAnthropic(settings)(id),
  gemini: (settings, id = "gemini-3.8-flash") => createGoogleGenerativeAI(settings)(id),
  "azure responses": (settings, id = "prod") => createAzure(settings).responses(id),
  "azure chat": (settings, id = "prod") => createAzure({ ...settings, useDeploymentBasedUrls: true }).chat(id),
  compatible: (settings, id = "llama") => createOpenAICompatible({ ...settings, name: "own", includeUsage: true })(id),
};

export const transports = Object.keys(models);
export const apis = ["responses", "chat", "anthropic", "gemini"];

const stateless = { store: false, include: ["reasoning.encrypted_content"] };

/** A mock with one of the real provider packages in front of it. */
export function connect(transport, { model: id, ...options } = {}) {
  const mock = createMockProvider(options);
  const model = models[transport]({ baseURL: mock.baseURL, apiKey: "test", fetch: mock.fetch }, id);
  const providerOptions = transport.endsWith("responses") ? { openai: stateless, azure: stateless } : {};
  const open = async (prompt = [user("Hi")], call = {}) =>
    (await model.doStream({ prompt, providerOptions, ...call })).stream;
  const gen4 = model.specificationVersion === "v4";
  const file = (data, mediaType = "image/png") => ({
    type: "file",
    mediaType,
    data: gen4 ? { type: "data", data } : data,
  });
  return {
    mock,
    open,
    ask: async (prompt, call) => collect(await open(prompt, call)),
    file,
    toolImage: (data) => (gen4 ? file(data) : { type: "image-data", mediaType: "image/png", data }),
  };
}

/** Reads a stream into the assistant message that a client would replay, provider metadata included. */
export async function collect(stream) {
  const parts = [];
  const content = [];
  for await (const part of stream) {
    parts.push(part);
    const [kind, step] = part.type.split("-");
    if (part.type === "tool-call") {
      content.push({
        ...call(part.toolCallId, part.toolName, parse(part.input)),
        providerOptions: part.providerMetadata,
      });
    } else if (kind === "text" || kind === "reasoning") {
      if (step === "start") content.push({ type: kind, text: "" });
      const current = content.findLast(({ type }) => type === kind);
      current.text += part.delta ?? "";
      current.providerOptions = part.providerMetadata ?? current.providerOptions;
    }
  }
  const ofType = (type) => content.filter((part) => part.type === type);
  const finish = parts.find(({ type }) => type === "finish");
  return {
    parts,
    message: assistant(...content),
    text: ofType("text")[0]?.text,
    reasoning: ofType("reasoning")[0]?.text,
    calls: ofType("tool-call"),
    errors: parts.filter(({ type }) => type === "error").map(({ error }) => error),
    finish: finish?.finishReason.unified,
    usage: finish?.usage,
  };
}

function parse(json) {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

const toPart = (part) => (typeof part === "string" ? { type: "text", text: part } : part);
export const system = (content) => ({ role: "system", content });
export const user = (...parts) => ({ role: "user", content: parts.map(toPart) });
export const assistant = (...parts) => ({ role: "assistant", content: parts.map(toPart) });
export const call = (toolCallId, toolName = "look", input = {}) => ({ type: "tool-call", toolCallId, toolName, input });
export const results = (ids, output = { type: "text", value: "Done" }) => ({
  role: "tool",
  content: ids.map((toolCallId) => ({ type: "tool-result", toolCallId, toolName: "look", output })),
});
export const tool = (name) => ({ type: "function", name, inputSchema: { type: "object", properties: {} } });

/** Sends a body that no provider package would build. */
export const post = (mock, path, body, init) =>
  mock.fetch(mock.baseURL + path, { method: "POST", body: JSON.stringify(body), ...init });
