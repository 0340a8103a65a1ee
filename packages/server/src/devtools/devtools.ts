import { DEVTOOLS_ROUTES } from "#core/devtools/wire";
import { CopilotError } from "#core/errors";
import type { LoopOptions } from "../loop/contract.js";
import { declareServerTool } from "../loop/tools/sdk-tools.js";
import { callHook } from "../runtime/failures.js";
import type { Caller, RuntimeOptions } from "../runtime/options.js";
import type { RouteCall, RuntimeRoute } from "../runtime/runtime-route.js";
import { createRequestLog } from "./request-log.js";

export interface Devtools {
  routes: RuntimeRoute[];
  /** What keeps the requests of this caller's run. Nothing is kept for one who may not see them. */
  listenerFor(caller: Caller, threadId: string): Promise<LoopOptions["onSent"]>;
}

/** The Runtime's side of the devtools. A request holds the system prompt, so only those whom `devtools` allows see theirs. */
export function createDevtools(options: Pick<RuntimeOptions, "devtools" | "onError">): Devtools {
  const { devtools } = options;
  if (devtools !== undefined && typeof devtools !== "function") {
    throw new CopilotError(
      "invalid_usage",
      "createRuntime needs a function as `devtools`, which says who may use them.",
    );
  }
  const log = createRequestLog();

  async function allows({ userId, request }: Caller): Promise<boolean> {
    let isAllowed = false;
    await callHook(options, async () => (isAllowed = (await devtools?.({ userId, request })) === true), { userId });
    return isAllowed;
  }

  function guarded(path: string, answer: (call: RouteCall) => Response | Promise<Response>): RuntimeRoute {
    async function handle(call: RouteCall): Promise<Response> {
      if (await allows(call)) return answer(call);
      throw new CopilotError("forbidden", "The Runtime shows this only to users whom its `devtools` function allows.");
    }
    return { method: "GET", path, kind: "read", handle };
  }

  function bodyOf({ userId, request }: RouteCall): Response {
    const id = new URL(request.url).searchParams.get("id");
    const entry = log.of(userId).find(({ summary }) => summary.id === id);
    if (entry?.body) return new Response(entry.body, { headers: { "content-type": "application/json" } });
    throw new CopilotError("not_found", `That request ${entry ? "was too large to keep" : "is no longer kept"}.`);
  }

  async function toolsOf({ userId, tools }: RouteCall): Promise<Response> {
    const entries = Object.entries(await tools());
    return Response.json(await Promise.all(entries.map(([name, tool]) => declareServerTool(name, tool, userId))));
  }

  return {
    routes: [
      guarded(DEVTOOLS_ROUTES.requests, ({ userId }) => Response.json(log.of(userId).map(({ summary }) => summary))),
      guarded(DEVTOOLS_ROUTES.body, bodyOf),
      guarded(DEVTOOLS_ROUTES.tools, toolsOf),
    ],
    async listenerFor(caller, threadId) {
      const where = { userId: caller.userId, threadId };
      return (await allows(caller)) ? (sent) => void callHook(options, () => log.add(where, sent), where) : undefined;
    },
  };
}
