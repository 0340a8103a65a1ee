import { PNG } from "pngjs";
import { anthropic } from "sightline/anthropic";
import { createCopilot } from "sightline/client";
import { createRuntime } from "sightline/server";
import { createMockProvider, type MockReply, type MockRequest } from "sightline/testing";
import { z } from "zod";

const TURNS = 60;

export interface PrefixShare {
  requests: number;
  /** Of all input, the share that lay in whole messages with which the request before also began. */
  prefixShare: number;
  /** The share that the mock, by Anthropic's rules, read from its cache. */
  cachedShare: number;
}

function respond({ messages, system }: MockRequest): MockReply {
  if (system.startsWith("Summarise")) return "They went through the orders.";
  if (messages.at(-1)?.role === "tool") return "That order is fine. ".repeat(10);
  const turn = Number(/Turn (\d+)/.exec(messages.at(-1)?.text ?? "")?.[1]);
  return { toolCalls: [{ name: "read_page" }, ...(turn % 2 ? [{ name: "capture_screenshot" }] : [])] };
}

function screenshot(shade: number): Uint8Array {
  const image = new PNG({ width: 16, height: 16 });
  image.data.fill(shade);
  return PNG.sync.write(image);
}

/** In the mock's tokens: four characters each, and 1,000 for an image. */
function sizeOf({ parts }: MockRequest["messages"][number]): number {
  return parts.reduce((sum, part) => sum + (part.type === "image" ? 1000 : JSON.stringify(part).length / 4), 0);
}

/** Each turn changes 2 kB of context and reads a new 6 kB outline. Every other turn also takes a screenshot. */
export async function measurePrefix(): Promise<PrefixShare> {
  const mock = createMockProvider({ respond });
  const usage = { input: 0, cached: 0 };
  const runtime = createRuntime({
    model: anthropic("claude-sonnet-5-6", { baseURL: mock.baseURL, apiKey: "test", fetch: mock.fetch }),
    authenticate: () => "ada",
    onWarning() {},
    onFinish({ usage: { inputTokens, cachedInputTokens } }) {
      usage.input += inputTokens;
      usage.cached += cachedInputTokens;
    },
  });
  const copilot = createCopilot({
    runtimeUrl: "http://127.0.0.1/api/copilot",
    fetch: (url, init) => runtime.fetch(new Request(url, init)),
    onWarning() {},
  });
  let turn = 0;
  const page = { description: "A page tool", parameters: z.object({}) };
  copilot.addContext({ description: "The open order", value: () => `Order ${turn}, line. `.repeat(120) });
  copilot.registerTool("read_page", { ...page, execute: () => `[a${turn}] row "Order ${turn}"\n`.repeat(280) });
  copilot.registerTool("capture_screenshot", {
    ...page,
    execute: () => screenshot(turn),
    toModelOutput: (data) => ({ type: "content", content: [{ type: "image", data }] }),
  });
  while (turn++ < TURNS) {
    await copilot.send(`Turn ${turn}: is this order right?`);
    const { error } = copilot.store.getState();
    if (error) throw error;
  }
  copilot.dispose();

  let all = 0;
  let prefix = 0;
  for (const [index, { messages }] of mock.requests.entries()) {
    const before = mock.requests[index - 1]?.messages ?? [];
    const end = messages.findIndex((message, at) => JSON.stringify(message) !== JSON.stringify(before[at]));
    for (const [at, message] of messages.entries()) {
      all += sizeOf(message);
      if (at < end) prefix += sizeOf(message);
    }
  }
  return { requests: mock.requests.length, prefixShare: prefix / all, cachedShare: usage.cached / usage.input };
}
