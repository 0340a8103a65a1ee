import { CopilotError } from "#core/errors";
import { parseJson } from "#core/json";
import { checkRecord, type StoredRecord } from "#core/records";
import type { StorageAdapter } from "../../storage/adapter.js";
import type { Config } from "../config.js";
import { readJson } from "../http/read-json.js";
import type { Route } from "../http/routes.js";
import type { Caller } from "../options.js";
import { checkSameUser } from "./same-user.js";
import type { ThreadStore } from "./thread-store.js";

const ONE = /^\/records\/([^/]+)\/([^/]+)$/;

/** The routes behind `copilot.openRecords`. */
export function recordRoutes(getThreads: () => ThreadStore, config: Config): Route[] {
  function adapter(): Required<StorageAdapter> {
    const { storage } = getThreads();
    if (config.storage?.getRecords && config.storage.putRecord && config.storage.deleteRecord)
      return storage as Required<StorageAdapter>;
    const lack = "This Runtime's `storage` needs getRecords, putRecord and deleteRecord to keep more than chats.";
    throw new CopilotError("invalid_usage", lack);
  }

  async function list(caller: Caller): Promise<Response> {
    // An adapter without the method holds none, and its chats can still be exported.
    const rows = config.storage?.getRecords ? await adapter().getRecords(caller.userId) : [];
    return Response.json({ records: rows.map(({ kind, id, json }) => ({ kind, id, value: parseJson(json) ?? null })) });
  }

  async function save(caller: Caller, kind = "", id = ""): Promise<Response> {
    const storage = adapter();
    const record: StoredRecord = { kind, id, value: Object(await readJson(caller.request, config.limits)).value };
    checkRecord(record, await storage.getRecords(caller.userId));
    await storage.putRecord(caller.userId, { kind, id, json: JSON.stringify(record.value) });
    return Response.json({});
  }

  async function remove(caller: Caller, kind = "", id = ""): Promise<Response> {
    await adapter().deleteRecord(caller.userId, kind, id);
    return Response.json({});
  }

  const routes: Route[] = [
    { method: "GET", path: /^\/records$/, kind: "read", handle: list },
    { method: "PUT", path: ONE, kind: "write", handle: save },
    { method: "DELETE", path: ONE, kind: "write", handle: remove },
  ];
  return routes.map((route) => ({
    ...route,
    handle: (caller, ...ids) => checkSameUser(caller).then(() => route.handle(caller, ...ids)),
  }));
}
