import type { ToolSet } from "../loop/generate/generation.js";

export interface RouteCall {
  userId: string;
  request: Request;
  /** The body, within the Runtime's limits. */
  json(): Promise<unknown>;
  /** The server tools that this user has. */
  tools(): Promise<ToolSet>;
}

/** A route that a feature brings. `path` is beneath `basePath`. A `CopilotError` that it throws becomes a refusal. */
export type RuntimeRoute =
  | {
      method: "GET" | "POST" | "PUT" | "DELETE";
      path: string;
      /** What `rateLimit` is told. */
      kind: "run" | "read" | "write";
      handle(call: RouteCall): Response | Promise<Response>;
    }
  /** For anyone, from any site: a frame cannot send the headers that say who is signed in. */
  | { method: "GET"; path: string; kind: "public"; handle(request: Request): Response | Promise<Response> };
