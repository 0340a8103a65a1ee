const STORE = "records";
const TICK_MS = 200;
const PATIENCE_TICKS = 15;

export interface IndexedDb {
  /** One transaction, which resolves once it is committed. It may never settle: see `unlessSilent`. */
  run<T>(mode: IDBTransactionMode, body: (table: IDBObjectStore) => T | Promise<T>): Promise<T>;
  /** Rejects once IndexedDB has finished nothing for 3 seconds, and from then on quickly, until it does. */
  unlessSilent<T>(work: Promise<T>): Promise<T>;
  /** The last attempt showed that this page has no IndexedDB, as opposed to one that is failing. */
  isAbsent(): boolean;
  /** For when something else closes the connection, as it does to delete the database. */
  onClosed(listener: () => void): void;
  close(): void;
}

export function answerTo<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export function rangeOf(prefix: string): IDBKeyRange {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

export function openIndexedDb(): IndexedDb {
  let connection: Promise<IDBDatabase> | undefined;
  let absent = false;
  let stuck = false;
  let finished = 0;
  let onClosed = (): void => {};

  async function connect(): Promise<IDBDatabase> {
    absent = true;
    const opening = indexedDB.open("sightline", 1);
    absent = false;
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const db = await answerTo(opening).catch((error) => {
      absent = /^(Security|InvalidState)Error$/.test(error?.name);
      throw error;
    });
    // An open connection would block whoever deletes or upgrades the database.
    db.onversionchange = db.onclose = () => {
      db.close();
      onClosed();
    };
    return db;
  }

  function close(): void {
    connection?.then((db) => db.close(), Boolean);
    connection = undefined;
  }

  async function run<T>(mode: IDBTransactionMode, body: (table: IDBObjectStore) => T | Promise<T>): Promise<T> {
    async function begin(): Promise<IDBObjectStore> {
      connection ??= connect();
      return (await connection).transaction(STORE, mode).objectStore(STORE);
    }
    // The browser closes connections: Safari in the background, and all of them when site data is cleared.
    const table = await begin().catch(() => {
      close();
      return begin();
    });
    const { transaction } = table;
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([Promise.resolve(table).then(body), committed]);
    finished++;
    stuck = false;
    return result;
  }

  function unlessSilent<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      let seen = finished;
      let ticks = 0;
      // Ticks and not one timeout, so that time in which the page was busy or frozen does not count.
      const timer = setInterval(() => {
        ticks = seen === finished ? ticks + 1 : 0;
        seen = finished;
        if (!stuck && ticks < PATIENCE_TICKS) return;
        stuck = true;
        clearInterval(timer);
        close();
        reject(new Error("IndexedDB does not answer."));
      }, TICK_MS);
      work.then(resolve, reject).finally(() => clearInterval(timer));
    });
  }

  return {
    run,
    unlessSilent,
    isAbsent: () => absent,
    onClosed(listener) {
      onClosed = listener;
    },
    close,
  };
}
