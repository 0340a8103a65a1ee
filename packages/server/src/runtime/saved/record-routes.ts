import { CopilotError } from "#core/errors";
import { parseJson } from "#core/json";
import { checkRecord, type StoredRecord } from "#core/records";
import type { StorageAdapter } from "../../storage/adapter.js";
import type { Config } from "../config.js";
import type { Route } from "../http/routes.js";
import type { RouteCall } from "../runtime-route.js";
import { sameUserRoute } from "./same-user.js";
import type { ThreadStore } from "./thread-store.js";

/** The routes behind `copilot.openRecords`. */
export function recordRoutes(getThreads: () => ThreadStore, config: Config): Route[] {
  function adapter(): Required<StorageAdapter> {
    const { storage } = getThreads();
    if (config.storage?.getRecords && config.storage.putRecord && config.storage.deleteRecord) return storage;
    const lack = "This Runtime's `storage` needs getRecords, putRecord and deleteRecord to keep more than chats.";
    throw new CopilotError("invalid_usage", lack);
  }

  async function list({ userId }: RouteCall): Promise<{ records: StoredRecord[] }> {
    // An adapter without the method holds none, and its chats can still be exported.
    const rows = config.storage?.getRecords ? await adapter().getRecords(userId) : [];
    return { records: rows.map(({ kind, id, json }) => ({ kind, id, value: parseJson(json) ?? null })) };
  }

  async function save({ userId, json }: RouteCall, kind = "", id = ""): Promise<void> {
    const storage = adapter();
    const record: StoredRecord = { kind, id, value: Object(await json()).value };
    checkRecord(record, await storage.getRecords(userId));
    await storage.putRecord(userId, { kind, id, json: JSON.stringify(record.value) });
  }

  async function remove({ userId }: RouteCall, kind = "", id = ""): Promise<void> {
    await adapter().deleteRecord(userId, kind, id);
  }

  return [
    sameUserRoute("GET", "/records", "read", list),
    sameUserRoute("PUT", "/records/*/*", "write", save),
    sameUserRoute("DELETE", "/records/*/*", "write", remove),
  ];
}
