import { toCopilotError } from "#core/errors";
import { parseJson } from "#core/json";
import type { JsonValue } from "#core/messages";
import { checkRecord, recordShape, type StoredRecord } from "#core/records";
import { answerTo, rangeOf } from "./browser/indexed-db.js";
import type { ScopedDb } from "./browser/scoped-db.js";
import type { RecordStore, Store } from "./store.js";

/** A feature's records of one kind. Each method rejects with the cause if storage fails, and then has changed nothing. */
export interface Records {
  /** Read anew each time, since another tab or device may have changed them. Check each value before you trust it. */
  list(): Promise<{ id: string; value: JsonValue }[]>;
  /** Adds or replaces one. If the device is erased, `remains` takes the place of an `onDevice` record for good. */
  save(id: string, value: JsonValue, remains?: JsonValue): Promise<void>;
  remove(id: string): Promise<void>;
}

export interface RecordOptions {
  /** Kept only on this device, in any number, and never exported: for what waits to be sent. */
  onDevice?: boolean;
}

export function openRecords(store: Store, kind: string, { onDevice }: RecordOptions = {}): Records {
  const use = <Value>(work: (records: RecordStore) => Promise<Value>): Promise<Value> =>
    (onDevice ? localRecords(store, "device-record") : recordStoreOf(store))
      .then(work)
      .catch((thrown) => Promise.reject(toCopilotError(thrown, "storage_failed")));
  return {
    list: () => use(async (all) => (await all.list()).filter((record) => record.kind === kind)),
    save: (id, value, remains) => use((all) => all.save({ kind, id, value }, onDevice ? remains : undefined)),
    remove: (id) => use((all) => all.remove(kind, id)),
  };
}

/** Records are kept where the chats are: on the server, in the browser or in memory. */
export async function recordStoreOf(store: Store): Promise<RecordStore> {
  return store.records ?? localRecords(store, "record");
}

/** Before a record's key. An erase reaches only keys that begin with the scope. */
const REMAINS = "remains:";

type Place = "record" | "device-record";

async function localRecords(store: Store, place: Place): Promise<RecordStore> {
  return store.database ? browserRecords(await store.database(), place) : memoryRecords(store, place);
}

const inMemory = new WeakMap<Store, Record<Place, Map<string, string>>>();

function memoryRecords(store: Store, place: Place): RecordStore {
  const places = inMemory.get(store) ?? { record: new Map(), "device-record": new Map() };
  inMemory.set(store, places);
  const texts: Map<string, string> = places[place];
  return {
    list: async () => parseRecords([...texts.values()]),
    async save(record) {
      if (place === "record") checkRecord(record, parseRecords([...texts.values()]));
      texts.set(`${record.kind}/${record.id}`, JSON.stringify(record));
    },
    remove: async (kind, id) => void texts.delete(`${kind}/${id}`),
  };
}

function browserRecords(scope: ScopedDb, place: Place): RecordStore {
  const { db } = scope;

  async function read(table: IDBObjectStore): Promise<StoredRecord[]> {
    const beneath = (start: string): Promise<unknown[]> => answerTo(table.getAll(rangeOf(start + scope.prefix(place))));
    const records = parseRecords((await Promise.all([REMAINS, ""].map(beneath))).flat());
    return [...new Map(records.map((record) => [`${record.kind}/${record.id}`, record])).values()];
  }

  function change(kind: string, id: string, body: (table: IDBObjectStore, key: string) => unknown): Promise<void> {
    const key = scope.key(place, null, kind, id);
    return db.unlessSilent(scope.change(key, scope.since, (table) => body(table, key)));
  }

  return {
    // A page without IndexedDB has saved none.
    list: () =>
      db.unlessSilent(db.run("readonly", read)).catch((thrown) => (db.isAbsent() ? [] : Promise.reject(thrown))),
    save: (record, remains) =>
      change(record.kind, record.id, async (table, key) => {
        if (place === "record") checkRecord(record, await read(table));
        const [whole, rest] = await Promise.all([key, REMAINS + key].map((one) => answerTo(table.count(one))));
        if (whole || !rest) table.put(JSON.stringify(record), key);
        if (remains !== undefined) table.put(JSON.stringify({ ...record, value: remains }), REMAINS + key);
      }),
    remove: (kind, id) => change(kind, id, (table, key) => [table.delete(key), table.delete(REMAINS + key)]),
  };
}

function parseRecords(texts: unknown[]): StoredRecord[] {
  return texts
    .map((text) => parseJson(String(text)))
    .filter((record) => !recordShape(record)) as unknown as StoredRecord[];
}
