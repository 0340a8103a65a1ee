import { createServer as createHttpServer } from "node:http";
import { createRequire } from "node:module";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as SdkClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as SdkTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createServer } from "@modelcontextprotocol/server-everything/dist/server/index.js";
import { mcpTools } from "sightline/mcp";
import { generateText } from "sightline/server";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { connect, formats } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { drive, simpleTool } from "#support/runtime/loop";

const closers = [];
afterAll(() => Promise.all(closers.map((close) => close())));

function overStdio() {
  const entry = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
  return new StdioClientTransport({ command: process.execPath, args: [entry, "stdio"], stderr: "ignore" });
}

/** The package's own HTTP entry listens on every interface, so its server is mounted on loopback here. */
async function overHttp(Transport) {
  const { server, cleanup } = createServer();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => crypto.randomUUID() });
  await server.connect(transport);
  const http = createHttpServer((request, response) => transport.handleRequest(request, response));
  await new Promise((resolve) => http.listen(0, "127.0.0.1", resolve));
  closers.push(async () => {
    cleanup(transport.sessionId);
    await server.close();
    http.closeAllConnections();
    http.close();
  });
  return new Transport(new URL(`http://127.0.0.1:${http.address().port}/mcp`));
}

describe.each([
  ["stdio", Client, overStdio],
  ["Streamable HTTP", Client, () => overHttp(StreamableHTTPClientTransport)],
  ["Streamable HTTP with the first-generation client", SdkClient, () => overHttp(SdkTransport)],
])("server-everything over %s", (_, OfficialClient, open) => {
  const client = new OfficialClient({ name: "test", version: "1" });
  const tools = {};
  const sent = [];

  beforeAll(async () => {
    const transport = await open();
    const send = transport.send.bind(transport);
    transport.send = (message, ...rest) => sent.push(message.method) && send(message, ...rest);
    await client.connect(transport);
    Object.assign(tools, await mcpTools(client, { needsApproval: false }));
    return () => client.close();
  });

  async function call(name, args = {}) {
    const { mock, model } = connect("anthropic");
    mock.reply({ toolCalls: [{ name, args }] }, "Done.");
    const { toolResults } = await generateText({ model, tools, prompt: "Go" });
    return { ...toolResults[0], received: mock.requests[1].messages.at(-1) };
  }

  test.each(formats)("%s accepts every tool's declaration", async (transport) => {
    const { mock, model } = connect(transport);
    mock.reply("Ready.");
    await generateText({ model, tools, prompt: "Go" });
    expect(mock.requests[0].tools).toEqual(expect.arrayContaining(["echo", "get-sum", "get-tiny-image"]));
  });

  test("text, image, text arrive as three native parts, while a look-alike array stays data", async () => {
    const { mock, model } = connect();
    mock.reply(calls("get-tiny-image", "plain"), "Seen.");
    const plain = simpleTool(() => [{ type: "image", data: "AAAA", mimeType: "image/png" }]);
    const { toolResults } = await generateText({ model, tools: { ...tools, plain }, prompt: "Go" });
    const [native, data] = mock.requests[1].messages.slice(-2);
    expect(native.parts).toMatchObject([
      { type: "text" },
      { type: "image", data: toolResults[0].result.content[1].data },
      { type: "text" },
    ]);
    expect(data.parts).toEqual([{ type: "text", text: JSON.stringify(toolResults[1].result) }]);
  });

  test("arguments reach the server, and its complaint about bad ones reaches the model as an error", async () => {
    expect((await call("get-sum", { a: 2, b: 40 })).received.text).toContain("42");
    const { error, received } = await call("get-sum", { a: "two" });
    expect(error.code).toBe("tool_failed");
    expect(received).toMatchObject({ isError: true, text: expect.stringContaining("expected number") });
  });

  test("structured content is in the raw result, and is said once", async () => {
    const { result, received } = await call("get-structured-content", { location: "Chicago" });
    expect(JSON.parse(received.text)).toEqual(result.structuredContent);
  });

  test("links and binary resources become short notes", async () => {
    expect((await call("get-resource-links", { count: 1 })).received.text).toMatch(/\[A link to the resource demo:/);
    const { result, received } = await call("get-resource-reference", { resourceType: "Blob", resourceId: 1 });
    expect(received.text).toMatch(/\[The binary resource demo:.* was left out/);
    expect(received.text).not.toContain(result.content[1].resource.blob);
  });

  test("a call waits for approval by default", async () => {
    const { mock, model } = connect();
    mock.reply({ toolCalls: [{ name: "echo", args: { message: "Hi" } }] });
    const guarded = await mcpTools(client);
    sent.length = 0;
    const { pendingApprovals } = await generateText({ model, tools: guarded, prompt: "Go" });
    expect(pendingApprovals).toMatchObject([{ toolName: "echo", args: { message: "Hi" } }]);
    expect(sent).not.toContain("tools/call");
  });

  test("Stop cancels the call at the server", async () => {
    const { mock, model } = connect();
    mock.reply({ toolCalls: [{ name: "trigger-long-running-operation", args: { duration: 60, steps: 1 } }] });
    const stop = new AbortController();
    sent.length = 0;
    const running = drive({ model, tools, signal: stop.signal });
    await vi.waitFor(() => expect(sent).toContain("tools/call"), 20_000);
    stop.abort();
    expect((await running).results).toMatchObject([{ error: { code: "cancelled" } }]);
    expect(sent).toContain("notifications/cancelled");
  });
});
