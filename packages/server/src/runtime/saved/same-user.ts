import { CopilotError } from "#core/errors";
import type { Route } from "../http/routes.js";
import type { RouteCall } from "../runtime-route.js";
import { sha256 } from "./thread-store.js";

/** Names a user on a device without leaving their id there. */
export function pseudonym(userId: string): Promise<string> {
  return sha256(new TextEncoder().encode(`sightline:${userId}`));
}

/**
 * A route of `runtimeStorage`, which answers with the JSON of what `serve` gives. A page that outlived its user's
 * session must not write that user's words into the next one's account.
 */
export function sameUserRoute(
  method: string,
  path: string,
  kind: Route["kind"],
  serve: (call: RouteCall, ...ids: string[]) => Promise<unknown>,
): Route {
  async function handle(call: RouteCall, ...ids: string[]): Promise<Response> {
    const claimed = new URL(call.request.url).searchParams.get("user");
    if (claimed && claimed !== (await pseudonym(call.userId))) {
      throw new CopilotError("forbidden", "Someone else has signed in since this page was opened. Reload it.");
    }
    const answer = await serve(call, ...ids);
    return answer instanceof Response ? answer : Response.json(answer ?? {});
  }
  return { method, path, kind, handle };
}
