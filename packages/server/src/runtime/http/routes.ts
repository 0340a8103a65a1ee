import { CopilotError } from "#core/errors";
import { idSchema } from "#core/wire/schemas";
import { HttpError } from "../failures.js";
import type { RouteCall } from "../runtime-route.js";
import { parseAs } from "./read-json.js";

export interface Route {
  method: string;
  /** Beneath `basePath`. Each `*` is an id. */
  path: string;
  /** What the rate limit is told. A route without one is never limited. */
  kind?: "run" | "read" | "write";
  handle(call: RouteCall, ...ids: string[]): Response | Promise<Response>;
}

export function findRoute(routes: Route[], request: Request, basePath: string): { route: Route; ids: string[] } {
  const { pathname } = new URL(request.url);
  const given = (pathname.slice(basePath.length) || "/").split("/");
  const matches = pathname.startsWith(basePath) ? routes.filter(({ path }) => fits(path.split("/"), given)) : [];
  if (!matches.length) {
    throw new CopilotError("not_found", `The Runtime has no such route. Its basePath is "${basePath || "/"}".`);
  }
  const route = matches.find(({ method }) => method === request.method);
  if (!route) {
    const allow = matches.map(({ method }) => method).join(", ");
    throw new HttpError("invalid_request", `This route takes ${allow}.`, { status: 405, headers: { allow } });
  }
  const wanted = route.path.split("/");
  return { route, ids: given.filter((_, at) => wanted[at] === "*").map(readId) };
}

function fits(wanted: string[], given: string[]): boolean {
  return wanted.length === given.length && wanted.every((step, at) => (step === "*" ? given[at] : step === given[at]));
}

function readId(segment: string): string {
  try {
    return parseAs(idSchema, decodeURIComponent(segment));
  } catch {
    throw new CopilotError("invalid_request", "An id in the address must be 1 to 200 printable characters.");
  }
}
