import { CopilotError } from "#core/errors";
import { timeAfter } from "#core/ids";
import { decode, type Envelope, encode, type Path, pathOf } from "./format.js";
import { answerTo, rangeOf } from "./indexed-db.js";
import { getLocal, isCrowded, localKeys, removeLocal, setLocal, setLocalIfRoomy } from "./local-store.js";
import { failure, markOverflow, type Session } from "./session.js";

/** How long a record that another tab announced is remembered, until localStorage surely shows it. */
const RECENT_MS = 5000;

/** By key. Undefined stands for a record that cannot be read. */
export type Found = Map<string, Envelope | undefined>;

/** localStorage and IndexedDB as one store of JSON records. */
export interface ChatRecords {
  /** Every record at or beneath the path. */
  read(...path: Path): Promise<Found>;
  /** The same for keys alone, which reads no value. */
  paths(...path: Path): Promise<(Path | [])[]>;
  /** It is in localStorage before this returns, if there is room. A `changing` record stays there. */
  write(path: Path, data: unknown, changing?: boolean): Promise<void>;
  /** For a large record that no other tab needs to hear of. It goes to localStorage only if IndexedDB fails. */
  writeBulky(path: Path, data: unknown): Promise<void>;
  /** Removes these records from both stores. */
  remove(...paths: Path[]): Promise<void>;
  /** Takes in a record that another engine wrote. */
  hear(key: string, text: string): void;
}

/** `onRecord` gets what the caller cannot know: others' writes, and what IndexedDB gave after a read stopped waiting. */
export function openChatRecords(
  session: Session,
  onRecord: (key: string, record: Envelope) => void,
  checkForLoss: () => void,
): ChatRecords {
  const { db, host, recent } = session;
  const reported = new Set<string>();
  let clock = 0;

  /** Gives the record if this copy is now the one that counts. */
  function merge(found: Found, key: string, text: unknown): Envelope | undefined {
    const record = decode(key, text);
    const erased = record && record.since < session.erasedAt;
    if (erased && getLocal(key) === text) session.sweep();
    if (erased || session.isDeleted(pathOf(key)[1])) return undefined;
    const known = found.get(key);
    if (known && !(record && record.at > known.at)) return undefined;
    clock = Math.max(clock, record?.at ?? 0);
    found.set(key, record);
    return record;
  }

  function nearby(prefix: string): string[] {
    return [...localKeys(prefix), ...[...recent.keys()].filter((key) => key.startsWith(prefix))];
  }

  function readNearby(prefix: string): Found {
    const found: Found = new Map();
    for (const key of nearby(prefix)) {
      for (const text of [getLocal(key), recent.get(key)]) if (typeof text === "string") merge(found, key, text);
    }
    return found;
  }

  /** Goes on without IndexedDB where localStorage works, and says so if part of the history may be there. */
  async function skipIfUnreadable<T>(reading: Promise<T[]>, onLate?: (items: T[]) => void): Promise<T[]> {
    try {
      return await db.unlessSilent(reading);
    } catch (cause) {
      reading.then(onLate, Boolean);
      const overflow = getLocal(session.key("overflow"));
      if (overflow === undefined) throw failure("Saved chats cannot be read: this browser blocks storage.", cause);
      // A full localStorage may have had no room for the marker either.
      if (overflow || (!db.isAbsent() && isCrowded())) {
        host.onError(failure("Some saved messages cannot be read now.", cause));
      }
      return [];
    }
  }

  async function read(...path: Path): Promise<Found> {
    const prefix = session.prefix(...path);
    // localStorage first: a record that moves meanwhile is then seen at least once.
    const found = readNearby(prefix);
    const { since } = session;
    const reading = db.run("readonly", async (table) => {
      const range = rangeOf(prefix);
      const [keys, texts] = await Promise.all([answerTo(table.getAllKeys(range)), answerTo(table.getAll(range))]);
      return keys.map((key, at) => [key as string, texts[at]] as const);
    });
    const entries = await skipIfUnreadable(reading, (late) => {
      const known = readNearby(prefix);
      for (const [key, text] of late) announce(known, key, text);
    });
    if (since !== session.since) return new Map();
    for (const [key, text] of [...entries, ...recent]) if (key.startsWith(prefix)) merge(found, key, text);
    report(found);
    return found;
  }

  function announce(known: Found, key: string, text: string): void {
    const record = merge(known, key, text);
    if (record) onRecord(key, record);
  }

  function report(found: Found): void {
    const damaged = [...found.keys()].filter((key) => !found.get(key) && !reported.has(key));
    for (const key of damaged) reported.add(key);
    if (!damaged.length) return;
    const text = `Saved records are damaged or from a newer version (${damaged.length}). They were left as they are.`;
    host.onError(new CopilotError("storage_damaged", text, { cause: damaged }));
  }

  async function paths(...path: Path): Promise<(Path | [])[]> {
    const prefix = session.prefix(...path);
    const keys = nearby(prefix);
    const stored = await skipIfUnreadable(db.run("readonly", (table) => answerTo(table.getAllKeys(rangeOf(prefix)))));
    return [...keys, ...(stored as string[])].map(pathOf);
  }

  async function write(path: Path, data: unknown, changing?: boolean): Promise<void> {
    const key = session.key(...path);
    const { since } = session;
    if (session.isLate(key, since)) return;
    checkForLoss();
    const old = getLocal(key);
    const previous = decode(key, old);
    clock = timeAfter(Math.max(clock, previous?.at ?? 0));
    const at = clock;
    const text = encode(data, since, at);
    const notice = { type: "record", key, text } as const;
    // A record that cannot be read keeps its place, and the new one goes to the other store.
    const saved = (old === null || !!previous) && setLocal(key, text);
    checkForLoss();
    if (saved) session.post(notice);
    if (saved && (changing || !isCrowded())) return;

    const moving = session
      .change(key, since, async (table) => {
        const stored = await answerTo(table.get(key));
        if (stored !== undefined && !decode(key, stored))
          throw new Error("A record that cannot be read is in its place.");
        table.put(text, key);
      })
      .then(() => {
        if (session.isLate(key, since)) return;
        if ((decode(key, getLocal(key))?.at ?? at + 1) <= at) removeLocal(key);
        markOverflow(session);
        if (!saved) session.post(notice);
      });
    if (saved) return void moving.catch(Boolean);
    await db.unlessSilent(moving).catch((cause) => {
      throw failure("The chat is not being saved: this browser's storage is full or blocked.", cause);
    });
  }

  async function writeBulky(path: Path, data: unknown): Promise<void> {
    const key = session.key(...path);
    const { since } = session;
    clock = timeAfter(clock);
    const text = encode(data, since, clock);
    removeLocal(key);
    const putting = session.change(key, since, (table) => (data ? table.put(text, key) : table.delete(key)));
    await db.unlessSilent(putting).catch((cause) => {
      if (!data || session.isLate(key, since) || setLocalIfRoomy(key, text)) return;
      throw failure("A file is not being saved: this browser's storage is full or blocked.", cause);
    });
  }

  async function remove(...paths: Path[]): Promise<void> {
    const keys = paths.map((path) => session.key(...path));
    keys.forEach(removeLocal);
    await db.unlessSilent(db.run("readwrite", (table) => keys.map((key) => table.delete(key))));
  }

  function hear(key: string, text: string): void {
    recent.set(key, text);
    setTimeout(() => recent.get(key) === text && recent.delete(key), RECENT_MS);
    // Writes of two tabs can cross, and the earlier must not replace the later on screen.
    const local = getLocal(key);
    announce(new Map(local === text ? [] : [[key, decode(key, local)]]), key, text);
  }

  return { read, paths, write, writeBulky, remove, hear };
}
