import { CopilotError, toCopilotError } from "#core/errors";
import { isObject } from "#core/json";
import { portableToolName } from "#core/projection/call-ids";
import { standardSchema, TOOL_NAME, type Tool, type ToolSchema, type Validation } from "#core/tools/tool";
import { asOneObject } from "../loop/request/portable-schema.js";
import { callTool, listAllTools, type McpClient, type McpResult, type McpToolInfo } from "./client.js";
import { errorText, toOutput } from "./to-output.js";

export type McpTool = Tool<ToolSchema<Record<string, unknown>>, McpResult>;

export interface McpCall extends Pick<McpToolInfo, "annotations"> {
  /** The server's own name for the tool. */
  name: string;
  args: Record<string, unknown>;
}

export interface McpToolsOptions {
  /** Default true. A call runs unasked only if this is, or returns, `false`. */
  needsApproval?: boolean | ((call: McpCall) => boolean | Promise<boolean>);
  /** Put before each name, to keep several servers' tools apart. */
  prefix?: string;
  /** For one call, in milliseconds. Default: the client's own, 60,000. */
  timeout?: number;
}

/** The server's tools as they are now, by portable name. The caller connects and closes the client. */
export async function mcpTools(client: McpClient, options: McpToolsOptions = {}): Promise<Record<string, McpTool>> {
  return forModel(await listAllTools(client), options, (info) => toTool(client, info, options));
}

/** Those of the server's tools that the model may call, by portable name. */
export function forModel(
  all: McpToolInfo[],
  { prefix = "" }: McpToolsOptions,
  make: (info: McpToolInfo) => McpTool,
): Record<string, McpTool> {
  const infos = all.filter((info) => isVisibleTo("model", info));
  const nameFor = portableNames(infos.map(({ name }) => prefix + name));
  return Object.fromEntries(infos.map((info) => [nameFor(prefix + info.name), make(info)]));
}

/** A tool that runs only as a background task would fail every call, and MCP Apps keep some tools for their own UI. */
export function isVisibleTo(caller: "model" | "app", { execution, _meta }: McpToolInfo): boolean {
  const visibility = (_meta?.ui as { visibility?: unknown } | undefined)?.visibility;
  return execution?.taskSupport !== "required" && (!Array.isArray(visibility) || visibility.includes(caller));
}

export function toTool(client: McpClient, info: McpToolInfo, { needsApproval, timeout }: McpToolsOptions): McpTool {
  const { name, annotations } = info;
  const schema = asOneObject(info.inputSchema);
  return {
    description: info.description || info.title || name,
    parameters: standardSchema(() => schema, checkArguments),
    needsApproval:
      typeof needsApproval === "function"
        ? async (args) => (await needsApproval({ name, args, annotations })) !== false
        : needsApproval !== false,
    async execute(args, { signal }) {
      const result = await callTool(client, { name, arguments: args }, { signal, timeout }).catch(rethrow);
      if (result.isError) throw new CopilotError("tool_failed", errorText(result));
      return result;
    },
    toModelOutput: toOutput,
  };
}

/** Checks only that the arguments are an object. The MCP server validates the rest, and its complaint is the result. */
function checkArguments(value: unknown): Validation<Record<string, unknown>> {
  return isObject(value) ? { value } : { issues: [{ message: "They must be an object." }] };
}

/** A protocol error is the server's answer, which the model needs. One of the connection can hold an address or a token. */
export function rethrow(thrown: unknown): never {
  const code = (thrown as { code?: unknown } | undefined)?.code;
  throw typeof code === "number" && code < 0 ? toCopilotError(thrown, "tool_failed") : thrown;
}

/** A name that is already portable is kept, whatever the order of the list. */
function portableNames(wanted: string[]): (name: string) => string {
  const used = new Set(wanted.filter((name) => TOOL_NAME.test(name)));
  return (name) => {
    if (TOOL_NAME.test(name)) return name;
    const base = portableToolName(name);
    let unique = base;
    for (let count = 2; used.has(unique); count++) unique = `${base.slice(0, 58)}_${count}`;
    used.add(unique);
    return unique;
  };
}
