import { CopilotError } from "#core/errors";
import type { Erased } from "#core/tools/tool";

/** A connected `Client` of `@modelcontextprotocol/client` or `@modelcontextprotocol/sdk`. */
export interface McpClient {
  listTools(params?: { cursor: string }): Promise<{ tools: McpToolInfo[]; nextCursor?: string }>;
  callTool(params: { name: string; arguments: Record<string, unknown> }, ...rest: Erased[]): Promise<unknown>;
}

export interface McpToolInfo {
  name: string;
  title?: string;
  description?: string;
  inputSchema: Record<string, unknown>;
  /** What the server claims, which is no more trustworthy than the server. */
  annotations?: {
    readOnlyHint?: boolean;
    destructiveHint?: boolean;
    idempotentHint?: boolean;
    openWorldHint?: boolean;
  };
  execution?: { taskSupport?: string };
  _meta?: Record<string, unknown>;
}

export type McpContent =
  | { type: "text"; text: string }
  | { type: "image" | "audio"; data: string; mimeType: string }
  | { type: "resource"; resource: { uri: string; mimeType?: string; text?: string } }
  | { type: "resource_link"; uri: string; name?: string };

export interface McpResult {
  content?: McpContent[];
  structuredContent?: unknown;
  isError?: boolean;
}

const MAX_PAGES = 100;

export async function listAllTools(client: McpClient): Promise<McpToolInfo[]> {
  const byName = new Map<string, McpToolInfo>();
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const page = await client.listTools(cursor === undefined ? undefined : { cursor });
    const known = byName.size;
    for (const info of page.tools) byName.set(info.name, info);
    // An empty cursor is a cursor. Some servers also end with one, which then only leads back to the start.
    const next = page.nextCursor ?? undefined;
    if (next === undefined || (cursor === "" && byName.size === known)) return [...byName.values()];
    cursor = next;
  }
  throw new CopilotError("invalid_usage", `The MCP server's list of tools did not end after ${MAX_PAGES} pages.`);
}

export function callTool(
  client: McpClient,
  params: Parameters<McpClient["callTool"]>[0],
  options: { signal: AbortSignal; timeout?: number },
): Promise<McpResult> {
  // In @modelcontextprotocol/sdk a schema with a default comes before the options, which makes the length 1.
  const rest = client.callTool.length === 1 ? [undefined, options] : [options];
  return client.callTool(params, ...rest) as Promise<McpResult>;
}
