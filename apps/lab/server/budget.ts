import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { type McpTool, mcpAppCapabilities, mcpApps } from "sightline/mcp";

/** One of the MCP project's example apps. It runs in this process, where a real one would be reached over HTTP. */
async function connect(): Promise<Record<string, McpTool>> {
  const { createServer } = await import("@modelcontextprotocol/server-budget-allocator");
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createServer().connect(far);
  const client = new Client({ name: "lab", version: "1.0.0" }, { capabilities: mcpAppCapabilities });
  await client.connect(near);
  // Its one tool only reads.
  return mcpApps(client, { needsApproval: false });
}

let tools: ReturnType<typeof connect> | undefined;

export function budgetTools(): ReturnType<typeof connect> {
  tools ??= connect();
  return tools;
}
