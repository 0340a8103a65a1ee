// The browser's engine and the Runtime against llama.cpp's server, Ollama and two small real models.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { PNG } from "pngjs";
import { type MessageInput, textOf } from "sightline";
import { type Copilot, createCopilot } from "sightline/client";
import { compatible, ollama } from "sightline/compatible";
import { createRuntime, type RuntimeOptions, tool } from "sightline/server";
import { z } from "zod";
import { install, type LocalServer, start, startOllama } from "./server.js";

const WINDOW = 1024;

interface Chat {
  copilot: Copilot;
  /** The HTTP status of each request to the server. */
  statuses: number[];
  /** Gives the reply, and throws the turn's error. */
  ask(text: string): Promise<string>;
}

function chatWith(
  { baseURL, isOllama }: LocalServer,
  options?: Partial<RuntimeOptions>,
  initialMessages?: MessageInput[],
): Chat {
  const statuses: number[] = [];
  const model = (isOllama ? ollama : compatible)("chat", {
    baseURL,
    temperature: 0,
    maxOutputTokens: 48,
    async fetch(input, init) {
      const response = await fetch(input, init);
      statuses.push(response.status);
      return response;
    },
  });
  const runtime = createRuntime({ model, authenticate: () => "ada", onWarning() {}, ...options });
  const copilot = createCopilot({
    runtimeUrl: "http://127.0.0.1/api/copilot",
    fetch: (url, init) => runtime.fetch(new Request(url, init)),
    initialMessages,
    onWarning() {},
  });
  async function ask(text: string): Promise<string> {
    await copilot.send(text);
    const { error, messages } = copilot.store.getState();
    if (error) throw error;
    const reply = messages.at(-1);
    return reply?.role === "assistant" ? textOf(reply) : "";
  }
  return { copilot, statuses, ask };
}

/** A finished turn in which the model called a tool. */
function turnWithCall(
  question: string,
  toolName: string,
  args: object,
  result: object,
  answer?: string,
): MessageInput[] {
  const id = crypto.randomUUID();
  const call = { toolCallId: id, toolName };
  const content = [{ type: "tool-call" as const, ...call, arguments: JSON.stringify(args) }];
  return [
    { role: "user", content: question },
    { id, parentId: "", createdAt: 1, role: "assistant", content, finishReason: "tool-calls" },
    { id: `${id}:result`, parentId: id, createdAt: 2, role: "tool", ...call, ...result } as MessageInput,
    ...(answer ? [{ role: "assistant" as const, content: answer }] : []),
  ];
}

install();

describe("SmolLM2-135M-Instruct on llama.cpp", () => checkChatModel(() => start("chat", WINDOW)));
describe("SmolLM2-135M-Instruct on Ollama", () => checkChatModel(() => startOllama(WINDOW)));

function checkChatModel(begin: () => Promise<LocalServer>): void {
  let server: LocalServer;
  before(async () => {
    server = await begin();
  });
  after(() => server.stop());

  test("a reply streams, with its usage", async () => {
    const { copilot, ask } = chatWith(server);
    const shown = new Set<string>();
    copilot.store.subscribe(({ messages: [, reply] }) => reply?.role === "assistant" && shown.add(textOf(reply)));
    assert.match(await ask("What is the capital of France?"), /Paris/);
    assert.ok(shown.size > 2, "The reply came in one piece.");
    const reply = copilot.store.getState().messages.at(-1);
    assert.ok(reply?.role === "assistant" && reply.usage?.inputTokens && !reply.usage.estimated);
  });

  test("the model calls a tool and reads its result", async () => {
    const cities: string[] = [];
    const get_weather = tool({
      description: "Get the weather in a city",
      parameters: z.object({ city: z.string() }),
      execute({ city }) {
        cities.push(city);
        return "snowy";
      },
    });
    // A model this small was not trained to call tools, but follows examples.
    const examples = Object.entries({ Rome: "sunny", London: "rainy", Madrid: "windy" }).flatMap(([city, text]) =>
      turnWithCall(
        `Weather in ${city}?`,
        "get_weather",
        { city },
        { modelOutput: { type: "text", text } },
        `It is ${text}.`,
      ),
    );
    const answer = await chatWith(server, { tools: { get_weather } }, examples).ask("Weather in Paris?");
    assert.deepEqual(cities, ["Paris"]);
    assert.match(answer, /snow/);
  });

  test("past the window the chat goes on from a summary", async () => {
    // The Runtime is not told of the small window. llama.cpp refuses what overflows it, and Ollama has to be asked.
    const { copilot, ask, statuses } = chatWith(server);
    for (const topic of ["rivers", "bread", "trains", "bees", "clocks", "maps", "tea", "stars"]) {
      const background = `I am writing a school report on ${topic}, and it must be clear and short. `.repeat(8);
      assert.notEqual(await ask(`${background}Tell me one fact about ${topic}.`), "");
    }
    const { messages } = copilot.store.getState();
    assert.equal(statuses.filter((status) => status === 400).length, server.isOllama ? 0 : 1);
    assert.ok(messages.some((message) => message.role === "assistant" && message.summary?.text));
    assert.equal(messages.length, 16);
  });
}

describe("SmolVLM-256M-Instruct", () => {
  let server: LocalServer;
  before(async () => {
    server = await start("vision", 2048);
  });
  after(() => server.stop());

  // Nothing but the pixels names the colour. This model calls no tools, so the call is in the history.
  for (const [colour, pixel] of Object.entries({ blue: [0, 0, 255, 255], red: [255, 0, 0, 255] })) {
    test(`the model sees that a tool's image is ${colour}`, async () => {
      const image = new PNG({ width: 128, height: 128 });
      image.data.fill(Buffer.from(pixel));
      const content = [{ type: "image", mediaType: "image/png", data: PNG.sync.write(image).toString("base64") }];
      const result = { modelOutput: { type: "content", content }, imageDelivery: "either" };
      const { ask } = chatWith(server, {}, turnWithCall("Take a photo.", "take_photo", {}, result));
      assert.match(await ask("What colour is the photo?"), new RegExp(colour, "i"));
    });
  }
});
