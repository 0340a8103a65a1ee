import { Client } from "@modelcontextprotocol/client";
import { Client as SdkClient } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { mcpTools } from "sightline/mcp";
import { generateText } from "sightline/server";
import { expect, onTestFinished, test } from "vitest";
import { declareTool } from "#core/tools/tool";
import { connect } from "#support/provider/models";
import { calls } from "#support/provider/tool-calls";
import { png } from "#support/runtime/loop";

const info = (name, more = {}) => ({ name, inputSchema: { type: "object" }, ...more });
const text = (value) => ({ type: "text", text: value });

async function serve(list, answer = ({ name }) => ({ content: [text(name)] }), OfficialClient = Client) {
  const server = new Server({ name: "server", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => list(Number(params?.cursor ?? 0)));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => answer(params));
  const client = new OfficialClient({ name: "test", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  await client.connect(near);
  onTestFinished(() => client.close());
  return client;
}

async function run(tools, ...names) {
  const { mock, model } = connect("anthropic");
  mock.reply(calls(...names), "Done.");
  const result = await generateText({ model, tools, prompt: "Go" });
  return { ...result, received: mock.requests[1]?.messages.filter(({ role }) => role === "tool") };
}

test.each([
  ["the current client", Client],
  ["the first-generation client", SdkClient],
])("with %s, every page is listed, and each portable name leads to its own tool", async (_, OfficialClient) => {
  const names = ["files.read", "files/read", "files_read", "3d", `${"x".repeat(70)}a`, `${"x".repeat(70)}b`];
  const list = (at) => ({ tools: [info(names[at])], ...(at < 5 && { nextCursor: String(at + 1) }) });
  const tools = await mcpTools(await serve(list, undefined, OfficialClient), { needsApproval: false });
  expect(Object.keys(tools).slice(0, 4)).toEqual(["files_read_2", "files_read_3", "files_read", "_3d"]);
  expect((await run(tools, ...Object.keys(tools))).received.map((result) => result.text)).toEqual(names);
});

test("a list that never ends is refused", async () => {
  const client = await serve((at) => ({ tools: [], nextCursor: String(at + 1) }), undefined, SdkClient);
  await expect(mcpTools(client)).rejects.toThrow("did not end");
});

test("only `false` from the host's rule lets a call run unasked", async () => {
  const listed = [info("read", { annotations: { readOnlyHint: true } }), info("write")];
  const needsApproval = ({ annotations }) => (annotations?.readOnlyHint ? false : undefined);
  const tools = await mcpTools(await serve(() => ({ tools: listed })), { needsApproval, prefix: "crm_" });
  expect(await run(tools, "crm_read", "crm_write")).toMatchObject({
    toolResults: [{ toolName: "crm_read" }],
    pendingApprovals: [{ toolName: "crm_write" }],
  });
});

test("a schema with alternatives at its top level is offered as one object", async () => {
  const branch = (kind, field) => ({ properties: { kind: { const: kind }, [field]: { type: "string" } } });
  const inputSchema = { type: "object", oneOf: [branch("a", "path"), branch("b", "url")] };
  const { open } = await mcpTools(await serve(() => ({ tools: [info("open", { inputSchema })] })));
  expect(declareTool("open", open).parameters).toEqual({
    type: "object",
    properties: {
      kind: { anyOf: [{ const: "a" }, { const: "b" }] },
      path: { type: "string" },
      url: { type: "string" },
    },
  });
});

test("references are followed there, and what every alternative requires stays required", async () => {
  const text = { type: "string" };
  const $defs = {
    file: { properties: { kind: { const: "file" }, path: text }, required: ["kind", "path"] },
    link: { properties: { kind: { const: "link" } }, required: ["kind"], allOf: [{ $ref: "#/$defs/link" }] },
  };
  const inputSchema = {
    type: "object",
    $defs,
    oneOf: [{ $ref: "#/$defs/file" }, { $ref: "#/$defs/link" }],
    allOf: [{ properties: { owner: text }, required: ["owner"] }],
  };
  const { open } = await mcpTools(await serve(() => ({ tools: [info("open", { inputSchema })] })));
  expect(declareTool("open", open).parameters).toEqual({
    type: "object",
    $defs,
    properties: { owner: text, kind: { anyOf: [{ const: "file" }, { const: "link" }] }, path: text },
    required: ["owner", "kind"],
  });
});

test("a tool that is only for an app's own UI is not offered", async () => {
  const visibleTo = (...visibility) => info(visibility.join("_"), { _meta: { ui: { visibility } } });
  const tools = [visibleTo("app"), visibleTo("model"), visibleTo("app", "model"), info("plain")];
  expect(Object.keys(await mcpTools(await serve(() => ({ tools }))))).toEqual(["model", "app_model", "plain"]);
});

test.each([
  ["leads on", (params) => (params ? { tools: [info("b")] } : { tools: [info("a")], nextCursor: "" }), ["a", "b"]],
  ["only leads back to the start", () => ({ tools: [info("a")], nextCursor: "" }), ["a"]],
])("an empty cursor that %s", async (_, listTools, names) => {
  expect(Object.keys(await mcpTools({ listTools, callTool() {} }))).toEqual(names);
});

const data = png().toString("base64");

test.each([
  [{ content: [], structuredContent: { total: 3 } }, '{"total":3}'],
  [{ content: [text("Found some")], structuredContent: { total: 3 } }, 'Found some\n{"total":3}'],
  [{ content: [text("Hello")], structuredContent: { result: "Hello" } }, "Hello"],
  [{ content: [] }, "[No output.]"],
  [{ content: [{ type: "audio", data, mimeType: "audio/wav" }] }, '[Content of the kind "audio" was left out.]'],
  [{ content: [{ type: "image", data, mimeType: "image/svg+xml" }] }, "[An image (image/svg+xml) was left out.]"],
  [{ content: [{ type: "resource", resource: { uri: "file:///a", text: "Body" } }] }, "[Resource file:///a]\nBody"],
  [
    { content: [{ type: "resource_link", name: "a", uri: `data:image/png;base64,${data}` }] },
    "[A link to the resource data:image/png;base64, which was not opened.]",
  ],
  [
    { isError: true, content: [text("No such page"), { type: "image", data, mimeType: "image/png" }] },
    "Error (tool_failed): No such page\n[An image was left out.]",
  ],
])("result %# is given to the model as text", async (result, expected) => {
  const client = await serve(
    () => ({ tools: [info("get")] }),
    () => result,
  );
  const { received } = await run(await mcpTools(client, { needsApproval: false }), "get");
  expect(received[0].parts).toEqual([text(expected)]);
});
