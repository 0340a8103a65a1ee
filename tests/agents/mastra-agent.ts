// A Mastra agent for Sightline. Run it with `node mastra-agent.ts`.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { EventType, type RunAgentInput } from "@ag-ui/core";
import { EventEncoder } from "@ag-ui/encoder";
import { MastraAgent } from "@ag-ui/mastra";
import { openai } from "@ai-sdk/openai";
import { Mastra } from "@mastra/core";
import { Agent } from "@mastra/core/agent";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { Memory } from "@mastra/memory";
import { z } from "zod";

const storage = new InMemoryStore();

const example = new Agent({
  id: "example",
  name: "Example",
  instructions: ({ requestContext }) =>
    `Help with the draft. Data from the page: ${JSON.stringify(requestContext.get("ag-ui") ?? {})}`,
  model: openai.chat("gpt-4.1"),
  tools: {
    get_weather: createTool({
      id: "get_weather",
      description: "Gives the weather in a city.",
      inputSchema: z.object({ city: z.string() }),
      execute: async ({ city }) => `It is sunny in ${city}.`,
    }),
    book_table: createTool({
      id: "book_table",
      description: "Books a table.",
      inputSchema: z.object({ guests: z.number() }),
      requireApproval: true,
      execute: async ({ guests }) => `Booked for ${guests}.`,
    }),
  },
  // Mastra's working memory is its AG-UI state.
  memory: new Memory({
    storage,
    options: {
      workingMemory: {
        enabled: true,
        scope: "thread",
        schema: z.object({ draft: z.object({ title: z.string(), notes: z.string() }).partial() }),
      },
    },
  }),
});

const mastra = new Mastra({ agents: { example }, storage });
const encoder = new EventEncoder();

const server = createServer(async (request, response) => {
  const input = (await json(request)) as RunAgentInput;
  const agent = new MastraAgent({ agent: mastra.getAgent("example"), resourceId: input.threadId });
  response.writeHead(200, { "content-type": encoder.getContentType() });
  const run = agent.run(input).subscribe({
    next: (event) => response.write(encoder.encode(event)),
    error: (error) => response.end(encoder.encode({ type: EventType.RUN_ERROR, message: error.message })),
    complete: () => response.end(),
  });
  response.on("close", () => run.unsubscribe());
});

server.listen(Number(process.env.PORT ?? 8000), "127.0.0.1", () => {
  console.log(`Running on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
