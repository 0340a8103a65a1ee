export { type McpAppsClient, mcpAppCapabilities, mcpApps } from "./apps/mcp-apps.js";
export { mcpAppRoutes } from "./apps/routes.js";
export type { McpClient, McpResult, McpToolInfo } from "./client.js";
export { type McpCall, type McpTool, type McpToolsOptions, mcpTools } from "./mcp-tools.js";
