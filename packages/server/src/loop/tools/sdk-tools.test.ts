import { anthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";
import { dynamicTool, jsonSchema, tool, zodSchema } from "ai";
import { createRuntime, generateText } from "sightline/server";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { connect } from "#support/provider/models";
import { png, user } from "#support/runtime/loop";

const city = z.object({ city: z.string() });
const json = { type: "object", properties: { city: { type: "string" } } };

async function call(weather, args = { city: "Rome" }, options = {}) {
  const { mock, model } = connect("anthropic");
  mock.reply({ toolCalls: [{ name: "weather", args, id: "c1" }] }, "Done.");
  const result = await generateText({ model, prompt: "Warm?", tools: { weather }, ...options });
  return { ...result, mock, model, received: mock.requests[1]?.messages.at(-1) };
}

test.each([
  ["zod", city],
  ["zodSchema() of zod 3", zodSchema(z3.object({ city: z3.string() }))],
  ["jsonSchema()", jsonSchema(json)],
  ["a promised schema behind a function", () => jsonSchema(async () => json)],
])("an input schema can be %s", async (_, inputSchema) => {
  const { mock, received } = await call(dynamicTool({ inputSchema, execute: (input) => `Warm in ${input.city}` }));
  expect(mock.requests[0].body.tools[0].input_schema).toMatchObject(json);
  expect(received.text).toBe("Warm in Rome");
});

test("arguments that the schema refuses do not run", async () => {
  const execute = vi.fn();
  const { received } = await call(tool({ inputSchema: zodSchema(city), execute }), { city: 7 });
  expect(received.text).toMatch(/invalid_arguments.*city/);
  expect(execute).not.toHaveBeenCalled();
});

test("callbacks get the AI SDK's arguments, and a generator's last value is the result", async () => {
  const heard = [];
  const { toolResults, received } = await call(
    tool({
      inputSchema: city,
      onInputStart: ({ toolCallId }) => heard.push(toolCallId),
      onInputDelta: ({ inputTextDelta }) => heard.push(inputTextDelta),
      onInputAvailable: ({ input }) => heard.push(input),
      async *execute(_, { messages, abortSignal }) {
        heard.push(messages, abortSignal.aborted);
        yield { status: "loading" };
        yield { bytes: png() };
      },
      toModelOutput: async ({ toolCallId, input, output }) => ({
        type: "content",
        value: [
          { type: "text", text: `${toolCallId} ${input.city}` },
          { type: "image-data", data: output.bytes.toString("base64"), mediaType: "image/png" },
          { type: "file-url", url: "http://127.0.0.1:9/a.pdf" },
        ],
      }),
    }),
  );
  const messages = [{ role: "user", content: [{ type: "text", text: "Warm?" }] }];
  expect(heard).toEqual(["c1", '{"city":"Rome"}', { city: "Rome" }, messages, false]);
  expect(toolResults[0].result).toEqual({ bytes: png() });
  expect(received.parts).toMatchObject([{ text: "c1 Rome" }, { type: "image" }, { text: /left out/ }]);
});

test.each([
  [() => ({ type: "json", value: { c: 21 } }), '{"c":21}'],
  [() => ({ type: "error-text", value: "No such city" }), "Error (tool_failed): No such city"],
  [() => Promise.reject(new Error("Oops")), "The tool ran, but its result could not be used"],
])("mapper %# gives %s, never the raw result", async (toModelOutput, text) => {
  const { received } = await call(tool({ inputSchema: city, execute: () => "SECRET", toModelOutput }));
  expect(received.text).toContain(text);
  expect(received.text).not.toContain("SECRET");
});

test("a call that needs approval waits for it", async () => {
  const needsApproval = (input, { toolCallId }) => input.city === "Rome" && toolCallId === "c1";
  const weather = tool({ inputSchema: city, needsApproval, execute: () => "Warm" });
  const { pendingApprovals, response, model } = await call(weather);
  expect(pendingApprovals).toMatchObject([{ args: { city: "Rome" } }]);
  const approvals = [{ toolCallId: "c1", approved: true }];
  const next = await generateText({ model, tools: { weather }, messages: [user(), ...response.messages], approvals });
  expect(next.toolResults).toMatchObject([{ result: "Warm" }]);
});

test("a tool without `execute` leaves its call to the caller", async () => {
  expect(await call(tool({ inputSchema: city }))).toMatchObject({
    finishReason: "tool-calls",
    steps: [{ toolCalls: [{ args: { city: "Rome" } }], toolResults: [] }],
  });
});

test.each([
  [{ inputSchema: z3.object({}) }, "zodSchema()"],
  [{ inputSchema: z.string() }, "object schema"],
])("unfit tool %# is refused when the Runtime is made", (weather, cause) => {
  const options = { model: connect().model, authenticate: () => "ada", tools: { weather } };
  expect(() => createRuntime(options)).toThrow(cause);
});

test.each([
  ["responses", () => openai.tools.webSearch({})],
  ["anthropic", () => anthropic.tools.webSearch_20250305({})],
])("the mock lets %s be offered the provider's own tool", async (transport, webSearch) => {
  const { mock, model } = connect(transport);
  mock.reply("Hello.");
  await generateText({ model, prompt: "Hi", tools: { web_search: webSearch() } });
  expect(mock.requests[0].tools).toEqual(["web_search"]);
});

test("a description may be a function of the context, which `contextSchema` completes", async () => {
  const { mock, received } = await call({
    description: ({ context }) => `The weather in ${context.unit}`,
    inputSchema: city,
    contextSchema: z.object({ unit: z.string().default("°C") }),
    execute: (_, { context }) => `21 ${context.unit}`,
  });
  expect([mock.requests[0].body.tools[0].description, received.text]).toEqual(["The weather in °C", "21 °C"]);
});

test("a tool that needs a context which we cannot give is refused by name", async () => {
  const weather = { inputSchema: city, contextSchema: z.object({ apiKey: z.string() }), execute: () => "Warm" };
  await expect(call(weather)).rejects.toThrow(/"weather".*contextSchema.*apiKey/);
});
