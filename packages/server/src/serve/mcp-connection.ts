import { Client, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type McpAppsClient, type McpTool, mcpAppCapabilities, mcpApps } from "../mcp/index.js";
import type { McpServer } from "./mcp-settings.js";

interface McpConnection {
  tools: Record<string, McpTool>;
  close(): Promise<void>;
}

/** A first `npx` or `uvx` has to install the server. */
const CONNECT_TIMEOUT = 60_000;
const PING_TIMEOUT = 10_000;
const METHOD_NOT_FOUND = -32601;

/** The server's tools, each of which asks first. They outlive a restart of the server, and no call is sent twice. */
export async function connectMcp(server: McpServer): Promise<McpConnection> {
  let client = await connect(server);
  let checking: Promise<Client> | undefined;

  async function reconnectIfLost(): Promise<Client> {
    if (await isConnected(client, server)) return client;
    await client.close();
    client = await connect(server);
    return client;
  }

  function connected(): Promise<Client> {
    checking ??= reconnectIfLost().finally(() => (checking = undefined));
    return checking;
  }

  const lasting: McpAppsClient = {
    listTools: (params) => client.listTools(params),
    callTool: async (params, options) => (await connected()).callTool(params, options),
    readResource: async (params) => (await connected()).readResource(params),
  };
  const tools = await mcpApps(lasting, { prefix: `${server.name}_` }).catch(async (thrown) => {
    await client.close();
    throw thrown;
  });
  return { tools, close: () => client.close() };
}

async function connect(server: McpServer): Promise<Client> {
  const client = new Client({ name: "sightline", version: "1" }, { capabilities: mcpAppCapabilities });
  await client.connect(transportOf(server), { timeout: CONNECT_TIMEOUT }).catch(async (thrown) => {
    await client.close();
    throw thrown;
  });
  return client;
}

function transportOf(server: McpServer): Parameters<Client["connect"]>[0] {
  // A command gets its own `env` and a few basics such as PATH, so none of our secrets.
  if ("command" in server) return new StdioClientTransport(server);
  const Transport = server.type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Transport(new URL(server.url), { requestInit: { headers: server.headers } });
}

/** A process that has ended closes its transport. A remote server that has forgotten us says so only when asked. */
async function isConnected(client: Client, server: McpServer): Promise<boolean> {
  if (!client.transport) return false;
  if ("command" in server) return true;
  return client.ping({ timeout: PING_TIMEOUT }).then(Boolean, (thrown) => thrown?.code === METHOD_NOT_FOUND);
}
