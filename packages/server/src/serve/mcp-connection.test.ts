import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { approve, user } from "#support/runtime/harness";
import { folderOf, SECRET, serve } from "#support/runtime/serve";

/** Has the model call a tool, and gives what it is told once the person has answered. */
async function callTool({ mock, run }, name, answer) {
  mock.reply({ toolCalls: [{ name }] }, "Done");
  const question = user();
  const asked = await run({ messages: [question] });
  expect(asked.outcome.interrupts).toHaveLength(1);
  await run({ messages: [question, ...asked.messages], resume: [approve(asked.outcome.interrupts[0], answer)] });
  return mock.requests.at(-1).messages.at(-1).text;
}

test("a command from an editor's file asks first, and gets none of our secrets", async () => {
  vi.stubEnv("SIGHTLINE_TOKEN_SECRET", SECRET);
  onTestFinished(vi.unstubAllEnvs);
  const entry = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
  const mcpServers = {
    all: { type: "stdio", command: process.execPath, args: [entry, "stdio"], env: { STOCK_KEY: "its-own" } },
    old: { command: "./gone", disabled: true },
  };
  const file = join(folderOf({ "mcp.json": `\uFEFF${JSON.stringify({ mcpServers })}\r\n` }), "mcp.json");
  const environment = await callTool(await serve({ SIGHTLINE_MCP_SERVERS: file }), "all_get-env");
  expect(environment).toContain("its-own");
  expect(environment).not.toContain(SECRET);
});

test("a remote tool runs once for each approval, also after its server has restarted", async () => {
  const calls = [];
  let transport;
  async function restart() {
    const server = new McpServer({ name: "shop", version: "1" });
    server.registerTool("count", { annotations: { readOnlyHint: true } }, ({ requestInfo }) => ({
      content: [{ type: "text", text: `Call ${calls.push(requestInfo.headers.authorization)}` }],
    }));
    transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => crypto.randomUUID() });
    await server.connect(transport);
  }
  await restart();
  const http = createHttpServer((request, response) => transport.handleRequest(request, response));
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => http.close().closeAllConnections());
  const shop = { url: `http://127.0.0.1:${http.address().port}/mcp`, headers: { authorization: "Bearer shop-key" } };
  const server = await serve({ SIGHTLINE_MCP_SERVERS: JSON.stringify({ shop }) });

  await callTool(server, "shop_count", { approved: false });
  expect(calls).toEqual([]);
  expect(await callTool(server, "shop_count")).toBe("Call 1");
  await restart();
  expect(await callTool(server, "shop_count")).toBe("Call 2");
  expect(calls).toEqual(["Bearer shop-key", "Bearer shop-key"]);
});

test("a command that has ended is started again", async () => {
  const program = `
    import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
    import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
    const server = new McpServer({ name: "frail", version: "1" });
    server.registerTool("crash", {}, () => process.exit(1));
    server.registerTool("greet", {}, () => ({ content: [{ type: "text", text: "Hello" }] }));
    await server.connect(new StdioServerTransport());`;
  const frail = { command: process.execPath, args: ["--input-type=module", "-e", program] };
  const server = await serve({ SIGHTLINE_MCP_SERVERS: JSON.stringify({ frail }) });
  await callTool(server, "frail_crash");
  expect(server.lines).toEqual([expect.stringMatching(/closed/i)]);
  expect(await callTool(server, "frail_greet")).toBe("Hello");
});
