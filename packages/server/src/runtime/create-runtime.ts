import { CopilotError } from "#core/errors";
import type { RuntimeInfo } from "#core/wire/protocol";
import { actionRoute } from "../actions/action-route.js";
import { createDevtools } from "../devtools/devtools.js";
import { TICKET_OWNER } from "../storage/adapter.js";
import { eraseStoredUser } from "../storage/erase-user.js";
import { assistRoutes, describeAssist } from "./assist/routes.js";
import { type Config, configFor, configure } from "./config.js";
import { driveRun } from "./drive-run.js";
import { callHook, failureResponse, HttpError, presentable, report } from "./failures.js";
import { addCorsHeaders, checkOrigin, preflightResponse } from "./http/cross-origin.js";
import { createEventStream } from "./http/event-stream.js";
import { readJson } from "./http/read-json.js";
import { findRoute, type Route } from "./http/routes.js";
import type { Caller, RuntimeOptions } from "./options.js";
import { readRun } from "./read-run.js";
import { createRunEvents } from "./run-events.js";
import type { RouteCall } from "./runtime-route.js";
import { holdSavedThread } from "./saved/hold-saved-thread.js";
import { recordRoutes } from "./saved/record-routes.js";
import { threadRoutes } from "./saved/thread-routes.js";
import { createThreadStore, ownerOf, type ThreadStore } from "./saved/thread-store.js";
import { traceRun } from "./telemetry.js";
import { holdClientThread } from "./unsaved/hold-client-thread.js";
import { receiptRoutes } from "./unsaved/receipt-routes.js";
import { databaseTicketStore, memoryTicketStore } from "./unsaved/ticket-store.js";
import { createRunPlaces } from "./user-limits.js";
import { createWriteQueue } from "./write-queue.js";

export interface Runtime {
  /** Handles every request at or beneath `basePath`. It never rejects, and needs no `this`. */
  fetch(request: Request): Promise<Response>;
  /** Erases all that the Runtime keeps of a user. If it rejects, some may be left, and it can be called again. */
  eraseUser(userId: string): Promise<void>;
}

/** The server half of a copilot: a Fetch handler that speaks AG-UI. */
export function createRuntime(options: RuntimeOptions): Runtime {
  const config = configure(options);
  const threads = config.storage && createThreadStore(config.storage, config.storageTimeout);
  const ticketStore = threads
    ? databaseTicketStore(threads, config.approvalTimeout)
    : memoryTicketStore(config.approvalTimeout);
  const takePlace = createRunPlaces(config.limits.runs);
  const devtools = createDevtools(config, threads);

  function savedThreads(): ThreadStore {
    if (threads) return threads;
    const advice = "Give createRuntime a `storage`, or use browserStorage() in place of runtimeStorage().";
    throw new CopilotError("invalid_request", `This Runtime saves no chats. ${advice}`);
  }

  async function startRun(caller: Caller): Promise<Response> {
    // Before the body is read, so that the limit also bounds the memory that a user's requests hold.
    const onEnd = takePlace(caller.userId);
    try {
      const own = await configFor(config, caller);
      const request = await readRun(caller, own);
      const system = typeof config.system === "function" ? await config.system(caller) : config.system;
      const onSent = await devtools.listenerFor(caller, request);
      const stop = new AbortController();
      const writes = createWriteQueue(config.instanceTimeout);
      const { userId, threadId, historyOwner } = request;
      const hold =
        historyOwner === "client"
          ? await holdClientThread(ticketStore, request, writes, own)
          : await holdSavedThread(savedThreads(), { userId, threadId }, request, writes, stop, own);
      const stream = createEventStream(caller.request, () => hold.outlivesRequest || stop.abort());
      const parts = { config: own, request, hold, events: createRunEvents(request, stream.send), system, stop, onEnd };
      const run = traceRun(own, request, (trace) => driveRun({ ...parts, trace, onSent }));
      const work = run.finally(stream.close).then(writes.drained).then(ticketStore.sweep);
      void callHook(config, () => config.waitUntil?.(work), { userId });
      return stream.response;
    } catch (thrown) {
      onEnd();
      throw thrown;
    }
  }

  /** A route that asks a model, and has its answer when it responds, counts as one of the user's runs until then. */
  function counted(route: Route): Route {
    async function handle(call: RouteCall): Promise<Response> {
      const free = takePlace(call.userId);
      return (async () => route.handle(call))().finally(free);
    }
    return route.kind === "run" ? { ...route, handle } : route;
  }

  function describe(): Response {
    const models = Array.from(config.models, ([name, { capabilities, limits }]) => ({ name, capabilities, limits }));
    return Response.json({
      models,
      bodyBytes: config.limits.bodyBytes,
      hasTools: typeof config.tools === "function" || Object.keys(config.tools).length > 0,
      takesActions: config.onAction && true,
      takesDeletions: config.devtools && true,
      ...describeAssist(config),
    } satisfies RuntimeInfo);
  }

  const added = [
    ...devtools.routes,
    ...(config.routes ?? []),
    ...(config.onAction ? [actionRoute(config.onAction)] : []),
  ];
  const routes: Route[] = [
    { method: "POST", path: "/", kind: "run", handle: ({ userId, request }) => startRun({ userId, request }) },
    { method: "GET", path: "/info", kind: "read", handle: describe },
    ...receiptRoutes(ticketStore),
    ...assistRoutes(config).map(counted),
    ...threadRoutes(savedThreads, config),
    ...recordRoutes(savedThreads, config),
    ...added.filter((route) => route.kind !== "public").map(counted),
  ];

  async function respond(request: Request): Promise<Response> {
    let userId: string | undefined;
    try {
      const { pathname } = new URL(request.url);
      const open = config.routes?.find(
        ({ method, path }) => method === request.method && config.basePath + path === pathname,
      );
      if (open?.kind === "public") return await open.handle(request);
      checkOrigin(request, config.allowedOrigins);
      if (request.method === "OPTIONS") return preflightResponse(request);
      userId = await identify(request, config);
      const { route, ids } = findRoute(routes, request, config.basePath);
      const verdict = route.kind && (await config.rateLimit?.({ userId, request, kind: route.kind }));
      if (verdict) throw tooMany(verdict.retryAfter);
      return await route.handle(routeCall({ userId, request }, config), ...ids);
    } catch (thrown) {
      const response = failureResponse(presentable(thrown));
      if (response.status >= 500) await report(config, thrown, { userId });
      return response;
    }
  }

  async function eraseUser(userId: string): Promise<void> {
    if (typeof userId !== "string" || !userId) {
      throw new CopilotError("invalid_usage", "eraseUser needs the user's id, as `authenticate` gives it.");
    }
    // Another instance stops at its next checkpoint, when it finds the thread gone.
    for (const [name, stop] of threads?.running ?? []) if (ownerOf(name) === userId) stop.abort();
    devtools.forget(userId);
    ticketStore.forget?.(userId);
    if (config.storage) await eraseStoredUser(config.storage, userId);
  }

  return {
    eraseUser,
    async fetch(request) {
      const response = await respond(request);
      // A cache does not know who is signed in.
      if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
      response.headers.set("x-content-type-options", "nosniff");
      addCorsHeaders(response, request, config.allowedOrigins);
      return response;
    },
  };
}

async function identify(request: Request, { authenticate }: Config): Promise<string> {
  const userId = await authenticate(request);
  if (!userId) throw new CopilotError("unauthorized", "Sign in to use the assistant.");
  // Anything else could turn into the same text for different users.
  if (typeof userId !== "string") {
    throw new CopilotError("invalid_usage", "`authenticate` must return the user's id as a string, or null.");
  }
  if (userId.startsWith(TICKET_OWNER)) throw new CopilotError("forbidden", "This user id is reserved.");
  return userId;
}

function routeCall(caller: Caller, config: Config): RouteCall {
  return {
    ...caller,
    json: () => readJson(caller.request, config.limits),
    tools: async () => (await configFor(config, caller)).tools,
  };
}

function tooMany(retryAfter: number): HttpError {
  const seconds = retryAfter > 1 ? Math.ceil(retryAfter) : 1;
  const headers = { "retry-after": String(seconds) };
  return new HttpError("rate_limited", `Too many requests. Try again in ${seconds} s.`, { headers });
}
