import type { JsonObject } from "#core/json";
import { MAX_WHOLE_CHARACTERS } from "#core/tools/display-copy";
import { MCP_APP, type McpAppCall } from "#core/wire/mcp-apps";
import { listAllTools, type McpClient, type McpResult, type McpToolInfo } from "../client.js";
import { forModel, type McpTool, type McpToolsOptions, toTool } from "../mcp-tools.js";

export const VIEW_TYPE = "text/html;profile=mcp-app";

/** For the MCP client's `capabilities`. A server may offer its views only to a client that declares this. */
export const mcpAppCapabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [VIEW_TYPE] } } };

export interface McpResourceContent {
  mimeType?: string;
  text?: string;
  blob?: string;
  _meta?: Record<string, unknown>;
}

export interface McpAppsClient extends McpClient {
  readResource(params: { uri: string }): Promise<{ contents: McpResourceContent[] }>;
}

/** The MCP server behind a tool, as one call of `mcpApps` found it. */
export interface AppServer {
  client: McpAppsClient;
  infos: McpToolInfo[];
  options: McpToolsOptions;
}

export interface ToolSource {
  server: AppServer;
  info: McpToolInfo;
}

/** A property, so that it stays with a tool that the host spreads to change it. */
const SOURCE = Symbol("MCP source");

export function sourceOf(tool: object | undefined): ToolSource | undefined {
  return (tool as { [SOURCE]?: ToolSource } | undefined)?.[SOURCE];
}

export function viewAddressOf({ _meta }: McpToolInfo): string | undefined {
  const address = Object(_meta?.ui).resourceUri;
  return typeof address === "string" && address.startsWith("ui://") ? address : undefined;
}

/** Like `mcpTools`, and a tool that has a view shows it in the chat. The Runtime needs `mcpAppRoutes` too. */
export async function mcpApps(client: McpAppsClient, options: McpToolsOptions = {}): Promise<Record<string, McpTool>> {
  const server = { client, options, infos: await listAllTools(client) };
  return forModel(server.infos, options, (info) => ({
    ...toTool(client, info, options),
    ...(viewAddressOf(info) && { toDisplay: (result: McpResult) => toAppCall(info, result) }),
    [SOURCE]: { server, info },
  }));
}

/** A result that is too large for the view still goes to the model. */
function toAppCall({ name, title = name }: McpToolInfo, result: McpResult): McpAppCall {
  const call: McpAppCall = { view: MCP_APP, title, result: result as JsonObject };
  return JSON.stringify(call).length <= MAX_WHOLE_CHARACTERS ? call : { view: MCP_APP, title };
}
