import { CopilotError } from "#core/errors";
import { idSchema } from "#core/wire/schemas";
import { Refusal } from "../failures.js";
import type { Caller } from "../options.js";
import { parseAs } from "./read-json.js";

export interface Route {
  method: string;
  /** Beneath `basePath`. Each group is an id. */
  path: RegExp;
  /** What the rate limit is told. A route without one is never limited. */
  kind?: "run" | "read" | "write";
  handle(caller: Caller, ...ids: string[]): Response | Promise<Response>;
}

export function findRoute(routes: Route[], request: Request, basePath: string): { route: Route; parameters: string[] } {
  const { pathname } = new URL(request.url);
  const path = pathname.slice(basePath.length);
  const matches = pathname.startsWith(basePath) ? routes.filter((route) => route.path.test(path)) : [];
  if (!matches.length) {
    throw new CopilotError("not_found", `The Runtime has no such route. Its basePath is "${basePath || "/"}".`);
  }
  const route = matches.find(({ method }) => method === request.method);
  if (!route) {
    const allow = matches.map(({ method }) => method).join(", ");
    throw new Refusal("invalid_request", `This route takes ${allow}.`, { status: 405, headers: { allow } });
  }
  return { route, parameters: (route.path.exec(path) ?? []).slice(1).map(readId) };
}

function readId(segment: string): string {
  try {
    return parseAs(idSchema, decodeURIComponent(segment));
  } catch {
    throw new CopilotError("invalid_request", "An id in the address must be 1 to 200 printable characters.");
  }
}
