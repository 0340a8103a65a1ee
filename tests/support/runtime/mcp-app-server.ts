import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { mcpAppCapabilities } from "sightline/mcp";

export async function connectTo(server) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: mcpAppCapabilities });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  await client.connect(near);
  return client;
}

/** An MCP server whose tool `board` has a view. `ran` lists the calls that reached it. */
export async function boardServer({ html = "<p>Board</p>", csp, result } = {}) {
  const server = new Server({ name: "board", version: "1" }, { capabilities: { tools: {}, resources: {} } });
  const tool = (name, ui) => ({ name, inputSchema: { type: "object" }, _meta: { ui } });
  const tools = [
    tool("board", { resourceUri: "ui://board" }),
    tool("refresh", { visibility: ["app"] }),
    tool("erase", {}),
    tool("plan", { visibility: ["model"] }),
  ];
  const ran = [];
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    ran.push(params.name);
    return result ?? { content: [{ type: "text", text: `Ran ${params.name}` }] };
  });
  server.setRequestHandler(ReadResourceRequestSchema, ({ params: { uri } }) => ({
    contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: html, _meta: { ui: { csp } } }],
  }));
  return { client: await connectTo(server), ran };
}
