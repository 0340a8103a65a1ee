// What the Runtime and the page exchange about an MCP App.
import type { JsonObject } from "../json.js";

export const MCP_APP = "mcp-app";

/** What history keeps of a call whose tool has a view. `result` is missing if it was too large to keep. */
export interface McpAppCall {
  view: typeof MCP_APP;
  title: string;
  result?: JsonObject;
}

export const DOMAIN_LISTS = ["connectDomains", "resourceDomains", "frameDomains", "baseUriDomains"] as const;
export type DeclaredDomains = Record<(typeof DOMAIN_LISTS)[number], string[]>;

/** An origin, whose host may begin with `*.`, and perhaps a path. The first group is the host. */
export const DECLARED_DOMAIN =
  /^(?:(?:https?|wss?):\/\/)?((?:\*\.)?[a-z\d-]+(?:\.[a-z\d-]+)*)(?::(?:\d{1,5}|\*))?(?:\/[\w./%@~-]*)?$/i;

export interface McpAppPage {
  html: string;
  domains: DeclaredDomains;
}

/** The answer to a view's call. One that needs approval has not run, and is sent again once the person agrees. */
export type McpAppAnswer = { result: JsonObject } | { needsApproval: true; title: string };
