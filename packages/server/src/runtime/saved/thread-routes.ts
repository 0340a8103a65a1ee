import * as z from "zod/mini";
import { CopilotError } from "#core/errors";
import { newId } from "#core/ids";
import { idSchema } from "#core/wire/schemas";
import type { ThreadKey } from "../../storage/adapter.js";
import { storable } from "../../storage/storage-message.js";
import { type Config, configFor } from "../config.js";
import { createCounter } from "../http/count-values.js";
import { parseAs, readJson } from "../http/read-json.js";
import type { Route } from "../http/routes.js";
import { readMessage } from "../read-run.js";
import type { RouteCall } from "../runtime-route.js";
import { createSearchLine } from "../user-limits.js";
import { denyCall, returnTicket, saveInput, stopThread, takeTicket } from "./client-writes.js";
import { followThread, readThread } from "./read-thread.js";
import { pseudonym, sameUserRoute } from "./same-user.js";
import { infoOf, type ThreadStore, threadName } from "./thread-store.js";

const PAGE_SIZE = 50;

const titleSchema = z.object({ title: z.string().check(z.maxLength(1000)) });
const callSchema = z.object({ stepId: z.string(), toolCallId: z.string() });
const ticketSchema = z.extend(callSchema, { holder: z.optional(idSchema) });
const denialSchema = z.extend(callSchema, { reason: z.optional(z.string().check(z.maxLength(4000))) });
const stopSchema = z.object({ stepId: z.optional(z.string()) });
const listSchema = z.object({
  query: z.optional(z.string().check(z.maxLength(1000))),
  cursor: z.optional(z.string().check(z.regex(/^\d{1,15}:/))),
});

interface Visit extends RouteCall {
  threads: ThreadStore;
  key: ThreadKey;
  query: Record<string, string>;
}

/** The routes behind `runtimeStorage`. A thread is only ever looked up under the caller's own id. */
export function threadRoutes(getThreads: () => ThreadStore, config: Config): Route[] {
  const inLine = createSearchLine();

  function route(
    method: string,
    path: string,
    kind: Route["kind"],
    serve: (visit: Visit, ...ids: string[]) => Promise<unknown>,
  ): Route {
    return sameUserRoute(method, path, kind, (call, threadId = "", ...ids) => {
      const query = Object.fromEntries(new URL(call.request.url).searchParams);
      return serve({ ...call, threads: getThreads(), key: { userId: call.userId, threadId }, query }, ...ids);
    });
  }

  return [
    route("GET", "/user", "read", async ({ key }) => ({ user: await pseudonym(key.userId) })),
    route("GET", "/threads", "read", (visit) =>
      visit.query.query ? inLine(visit.key.userId, visit.request.signal, () => listThreads(visit)) : listThreads(visit),
    ),
    route("GET", "/threads/*", "read", async ({ threads, key, query }) =>
      readThread(threads, await threads.get(key), { ...rangeOf(query), before: timeOf(query.before) }),
    ),
    route("PUT", "/threads/*", "write", (visit) => saveThread(visit, config)),
    route("DELETE", "/threads/*", "write", deleteThread),
    route("GET", "/threads/*/progress", "read", sendProgress),
    route("GET", "/threads/*/files/*", "read", sendFile),
    route("POST", "/threads/*/messages", "write", async ({ threads, key, request }) => {
      const counter = createCounter(config.limits);
      const wire = readMessage(await readJson(request, config.limits, counter), counter);
      return { message: await saveInput(threads, key, wire, await configFor(config, { userId: key.userId, request })) };
    }),
    route("POST", "/threads/*/tickets", "write", async ({ threads, key, json }) => {
      const { holder = newId(), ...call } = parseAs(ticketSchema, await json());
      return takeTicket(threads, key, call, holder);
    }),
    route("DELETE", "/threads/*/tickets/*", "write", ({ threads, key }, holder = "") =>
      returnTicket(threads, key, holder),
    ),
    route("POST", "/threads/*/denials", "write", async ({ threads, key, json }) => {
      const { reason, ...call } = parseAs(denialSchema, await json());
      await denyCall(threads, key, call, reason);
    }),
    route("POST", "/threads/*/stop", undefined, async ({ threads, key, json }) =>
      stopThread(threads, key, parseAs(stopSchema, await json()).stepId),
    ),
  ];
}

function rangeOf({ since, paged }: Visit["query"]): { since?: number; paged: boolean } {
  return { since: timeOf(since) || undefined, paged: paged === "true" };
}

function timeOf(text: string | undefined): number | undefined {
  const time = Math.ceil(Number(text || undefined));
  return Number.isSafeInteger(time) ? time : undefined;
}

async function listThreads({ threads, key, query }: Visit): Promise<unknown> {
  const { query: text, cursor } = parseAs(listSchema, query);
  const search = storable(text?.trim() ?? "").toLowerCase() || undefined;
  const after = cursor
    ? { updatedAt: Number.parseInt(cursor, 10), id: parseAs(idSchema, cursor.replace(/^\d+:/, ""), "cursor") }
    : undefined;
  const found = await threads.storage.listThreads(key.userId, { search, after, limit: PAGE_SIZE + 1 });
  const last = found.length > PAGE_SIZE ? found[PAGE_SIZE - 1] : undefined;
  return { threads: found.slice(0, PAGE_SIZE).map(infoOf), cursor: last && `${last.updatedAt}:${last.id}` };
}

function sendProgress({ threads, key, query, request }: Visit): Promise<unknown> {
  const seen = { ...rangeOf(query), version: Number(query.version), saved: Number(query.saved) };
  return followThread(threads, key, seen, request.signal);
}

async function saveThread({ threads, key, json }: Visit, { limits }: Config): Promise<void> {
  const title = storable(parseAs(titleSchema, await json()).title);
  const found = await threads.find(key);
  if (!found) await threads.checkRoom(key.userId, limits.storedBytes);
  const { info } = found ?? (await threads.create(key, title));
  if (info.title !== title) await threads.storage.renameThread(key, title);
}

async function deleteThread({ threads, key }: Visit): Promise<void> {
  await threads.get(key);
  await threads.storage.deleteThread(key);
  // Another instance stops at its next checkpoint, when it finds the thread gone.
  threads.running.get(threadName(key))?.abort();
}

async function sendFile({ threads, key }: Visit, ref = ""): Promise<Response> {
  const bytes = await threads.storage.getFile(key, ref);
  if (!bytes) throw new CopilotError("not_found", "This file is not in the chat.");
  // Never its own media type: an upload must not become a page of this origin.
  const headers = { "content-type": "application/octet-stream", "content-disposition": "attachment" };
  return new Response(new Uint8Array(bytes), { headers });
}
