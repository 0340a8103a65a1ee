import * as z from "zod/mini";
import { DEVTOOLS_ROUTES } from "#core/devtools/wire";
import { CopilotError } from "#core/errors";
import { idSchema } from "#core/wire/schemas";
import type { LoopOptions } from "../loop/contract.js";
import { declareServerTools } from "../loop/tools/sdk-tools.js";
import { callHook, wrongOption } from "../runtime/failures.js";
import { parseAs } from "../runtime/http/read-json.js";
import type { Caller, RuntimeOptions } from "../runtime/options.js";
import type { RunRequest } from "../runtime/read-run.js";
import type { RouteCall, RuntimeRoute } from "../runtime/runtime-route.js";
import type { ThreadStore } from "../runtime/saved/thread-store.js";
import { createRequestLog, type Entry } from "./request-log.js";

const deletionSchema = z.object({ threadId: z.optional(idSchema) });

export interface Devtools {
  routes: RuntimeRoute[];
  /** What keeps the requests of this caller's run. Nothing is kept for one who may not see them. */
  listenerFor(caller: Caller, run: RunRequest): Promise<LoopOptions["onSent"]>;
  forget(userId: string): void;
}

/** The Runtime's side of the devtools. A request holds the system prompt, so only those whom `devtools` allows see theirs. */
export function createDevtools(options: Pick<RuntimeOptions, "devtools" | "onError">, threads?: ThreadStore): Devtools {
  const { devtools } = options;
  if (devtools !== undefined && typeof devtools !== "function") {
    throw wrongOption("a function as `devtools`, which says who may use them");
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

  /** Another instance may have deleted a saved chat. */
  async function keptFor(userId: string): Promise<Entry[]> {
    for (const threadId of new Set(log.of(userId).flatMap((entry) => (entry.isSaved ? entry.threadId : [])))) {
      if (!(await threads?.find({ userId, threadId }))) log.forget(userId, threadId);
    }
    return log.of(userId);
  }

  async function list({ userId }: RouteCall): Promise<Response> {
    return Response.json((await keptFor(userId)).map(({ summary }) => summary));
  }

  async function takeDeletion({ userId, json }: RouteCall): Promise<Response> {
    log.forget(userId, parseAs(deletionSchema, await json()).threadId);
    return Response.json({});
  }

  async function bodyOf({ userId, request }: RouteCall): Promise<Response> {
    const id = new URL(request.url).searchParams.get("id");
    const entry = (await keptFor(userId)).find(({ summary }) => summary.id === id);
    if (entry?.body) return new Response(entry.body, { headers: { "content-type": "application/json" } });
    throw new CopilotError("not_found", `That request ${entry ? "was too large to keep" : "is no longer kept"}.`);
  }

  async function toolsOf({ userId, tools }: RouteCall): Promise<Response> {
    return Response.json(await declareServerTools(await tools(), userId));
  }

  return {
    routes: [
      guarded(DEVTOOLS_ROUTES.requests, list),
      guarded(DEVTOOLS_ROUTES.body, bodyOf),
      guarded(DEVTOOLS_ROUTES.tools, toolsOf),
      { method: "POST", path: "/deletions", kind: "write", handle: takeDeletion },
    ],
    forget: log.forget,
    async listenerFor(caller, { userId, threadId, historyOwner }) {
      const where = { userId, threadId };
      const origin = { ...where, isSaved: historyOwner !== "client" };
      return (await allows(caller)) ? (sent) => void callHook(options, () => log.add(origin, sent), where) : undefined;
    },
  };
}
