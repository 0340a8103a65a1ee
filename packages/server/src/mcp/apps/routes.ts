import * as z from "zod/mini";
import { CopilotError } from "#core/errors";
import { fromBase64 } from "#core/files/base64";
import { newId } from "#core/ids";
import { checkCall } from "#core/tools/run-tool";
import type { AnyTool } from "#core/tools/tool";
import { type DeclaredDomains, DOMAIN_LISTS, type McpAppAnswer, type McpAppPage } from "#core/wire/mcp-apps";
import type { ToolSet } from "../../loop/generate/generation.js";
import { parseAs } from "../../runtime/http/read-json.js";
import type { RouteCall, RuntimeRoute } from "../../runtime/runtime-route.js";
import { isVisibleTo, rethrow, toTool } from "../mcp-tools.js";
import { serveFrame } from "./frame.js";
import { type AppServer, sourceOf, type ToolSource, VIEW_TYPE, viewAddressOf } from "./mcp-apps.js";

/** Every request names the tool whose view it comes from, and that alone decides which server it goes to. */
const fromView = z.object({ tool: z.string() });
const resourceRequest = z.extend(fromView, { uri: z.string() });
const callRequest = z.extend(fromView, { name: z.string(), arguments: z.string(), approved: z.boolean() });

function findView(tools: ToolSet, name: string): ToolSource & { address: string } {
  const source = sourceOf(tools[name]);
  const address = source && viewAddressOf(source.info);
  if (!source || !address) throw new CopilotError("not_found", "This view is no longer available.");
  return { ...source, address };
}

async function readView({ json, tools }: RouteCall): Promise<Response> {
  const { tool } = parseAs(fromView, await json());
  const { server, address } = findView(await tools(), tool);
  const { contents } = await server.client.readResource({ uri: address }).catch(rethrow);
  const content = contents.find(({ mimeType }) => mimeType?.replaceAll(" ", "") === VIEW_TYPE);
  if (!content) throw new CopilotError("not_found", `The MCP server has no ${VIEW_TYPE} at ${address}.`);
  const declared = Object(Object(content._meta?.ui).csp);
  const lists = DOMAIN_LISTS.map((list) => [list, [declared[list] ?? []].flat().map(String)]);
  return Response.json({
    html: content.text ?? new TextDecoder().decode(fromBase64(content.blob ?? "")),
    domains: Object.fromEntries(lists) as DeclaredDomains,
  } satisfies McpAppPage);
}

async function readResource({ json, tools }: RouteCall): Promise<Response> {
  const { tool, uri } = parseAs(resourceRequest, await json());
  const { server } = findView(await tools(), tool);
  return Response.json(await server.client.readResource({ uri }).catch(rethrow));
}

/** A tool that the model can see is taken as the host offers it, so one that the host left out stays out of reach. */
function findTool(tools: ToolSet, server: AppServer, name: string): { tool: AnyTool; title: string } {
  const info = server.infos.find((one) => one.name === name && isVisibleTo("app", one));
  const tool =
    info && !isVisibleTo("model", info)
      ? toTool(server.client, info, server.options)
      : Object.values(tools).find((one) => info && sourceOf(one)?.info === info);
  if (!info || !tool) throw new CopilotError("forbidden", "This view may not call that tool.");
  return { tool: tool as AnyTool, title: info.title ?? name };
}

/** The person's browser says whether they approved, as it does for the model's calls. A view cannot get here itself. */
async function answerViewCall({ json, tools, request, userId }: RouteCall): Promise<Response> {
  const call = parseAs(callRequest, await json());
  const offered = await tools();
  const { tool, title } = findTool(offered, findView(offered, call.tool).server, call.name);
  const toolCallId = newId();
  const getAttachment = (): Promise<never> =>
    Promise.reject(new CopilotError("invalid_attachment", "A view's call has no attachments."));
  try {
    const checked = await checkCall(tool, { type: "tool-call", toolCallId, toolName: call.name, ...call });
    if (checked.needsApproval && !call.approved) return answer({ needsApproval: true, title });
    return answer({
      result: await tool.execute(checked.args, { signal: request.signal, toolCallId, userId, getAttachment }),
    });
  } catch (thrown) {
    // Any other error may hold an address or a token, and is the Runtime's to report.
    if (!(thrown instanceof CopilotError)) throw thrown;
    return answer({ result: { isError: true, content: [{ type: "text", text: thrown.message }] } });
  }
}

function answer(body: McpAppAnswer): Response {
  return Response.json(body);
}

/** For the Runtime's `routes`: what the views of `mcpApps` need. */
export const mcpAppRoutes: readonly RuntimeRoute[] = [
  { method: "GET", path: "/mcp-apps/frame", kind: "public", handle: serveFrame },
  { method: "POST", path: "/mcp-apps/page", kind: "read", handle: readView },
  { method: "POST", path: "/mcp-apps/resource", kind: "read", handle: readResource },
  { method: "POST", path: "/mcp-apps/call", kind: "write", handle: answerViewCall },
];
