/** Ways to look into, fill and break a page's storage. */

const FAULTS = {
  "localStorage blocked": () => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        configurable: true,
        get() {
          throw new DOMException("Access is denied.", "SecurityError");
        },
      });
    }
  },
  "localStorage missing": () => Object.defineProperty(window, "localStorage", { configurable: true, value: null }),
  "localStorage full": () => {
    for (let size = 1 << 22, key = localStorage.length; size >= 1; ) {
      try {
        localStorage.setItem(`host${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  "IndexedDB blocked": () => {
    indexedDB.open = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
  },
  "IndexedDB missing": () => Object.defineProperty(window, "indexedDB", { configurable: true, value: undefined }),
  "IndexedDB full": () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (window.repaired) return put.apply(this, args);
      throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
    };
  },
  "IndexedDB hanging": () => {
    const { open } = indexedDB;
    indexedDB.open = (...args) => {
      if (window.repaired) return open.apply(indexedDB, args);
      const request = open.call(indexedDB, "silent");
      for (const type of ["upgradeneeded", "success"]) {
        request.addEventListener(type, (event) => event.stopImmediatePropagation());
      }
      return request;
    };
  },
  "IndexedDB slow": () => {
    const { set } = Object.getOwnPropertyDescriptor(IDBTransaction.prototype, "oncomplete");
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
      set(listener) {
        set.call(this, window.slow && this.mode === "readwrite" ? () => setTimeout(listener, 300) : listener);
      },
    });
  },
  "no Web Locks": () => delete Navigator.prototype.locks,
};

/** From the next load on. Setting `window.repaired` ends "IndexedDB full" and "IndexedDB hanging". */
export async function breakStorage(pageOrContext, ...faults) {
  for (const fault of faults) await pageOrContext.addInitScript(`if (location.host) (${FAULTS[fault]})()`);
}

/** Leaves the host's own keys in all of localStorage but `room` characters. */
export async function fillLocalStorage(page, room = 0) {
  await page.evaluate((room) => localStorage.setItem("room", "x".repeat(room)), room);
  await page.evaluate(FAULTS["localStorage full"]);
  await page.evaluate(() => localStorage.removeItem("room"));
}

/** Keeps IndexedDB busy with a real transaction, until the returned function is called. */
export async function stallIndexedDB(page) {
  await page.evaluate(async () => {
    const request = indexedDB.open("sightline");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const table = request.result.transaction("records", "readwrite").objectStore("records");
    window.stalling = true;
    await new Promise((started) => {
      const spin = () => {
        if (window.stalling) table.count("nothing").onsuccess = () => started(spin());
      };
      spin();
    });
  });
  return () => page.evaluate(() => (window.stalling = false));
}

export function localRecords(page) {
  return page.evaluate(() =>
    Object.fromEntries(Object.entries(localStorage).filter(([key]) => /^sightline:/.test(key))),
  );
}

/** By key. A file is given as its length. */
export function databaseRecords(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    if (!(await indexedDB.databases()).some(({ name }) => name === "sightline")) return {};
    const db = await done(indexedDB.open("sightline"));
    const table = db.transaction("records").objectStore("records");
    const [keys, values] = await Promise.all([done(table.getAllKeys()), done(table.getAll())]);
    db.close();
    return Object.fromEntries(keys.map((key, at) => [key, values[at].byteLength ?? values[at]]));
  });
}

export function keysOf(records, kind) {
  return Object.keys(records).filter((key) => key.includes(`,"${kind}"`));
}

export function charactersIn(records) {
  return Object.entries(records).reduce((sum, [key, text]) => sum + key.length + text.length, 0);
}

/** From the next load on, `window.touched` lists the keys whose values were read or written, and each scan. */
export function watchStorage(pageOrContext) {
  return pageOrContext.addInitScript(() => {
    window.touched = [];
    const watch = (owner, name, note) => {
      const original = owner[name];
      owner[name] = function (...args) {
        const key = note(...args);
        if (key) window.touched.push(`${name} ${key}`);
        return original.apply(this, args);
      };
    };
    for (const name of ["getItem", "setItem", "key"]) watch(Storage.prototype, name, String);
    for (const name of ["get", "getAll", "getAllKeys"])
      watch(IDBObjectStore.prototype, name, (key) => key?.lower ?? key ?? "everything");
    watch(IDBObjectStore.prototype, "put", (_, key) => key);
    watch(Object, "keys", (object) => object instanceof Storage && "localStorage");
  });
}
