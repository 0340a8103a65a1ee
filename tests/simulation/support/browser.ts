// A browser's storage, channels and locks for engines in Node. The browser tests cover the real ones.
import { IDBFactory, IDBKeyRange } from "fake-indexeddb";
import { currentActor } from "./clock.js";

const NAMES = ["localStorage", "sessionStorage", "indexedDB", "BroadcastChannel", "navigator", "document"];
for (const name of [...NAMES, "addEventListener", "removeEventListener"]) {
  const real = globalThis[name];
  Object.defineProperty(globalThis, name, { configurable: true, get: () => currentActor()?.globals[name] ?? real });
}
globalThis.IDBKeyRange = IDBKeyRange;

function createStorage() {
  return Object.create({
    getItem(key) {
      return Object.hasOwn(this, key) ? this[key] : null;
    },
    setItem(key, value) {
      if (currentActor().alive) this[key] = value;
    },
    removeItem(key) {
      if (currentActor().alive) delete this[key];
    },
  });
}

export function createBrowser(clock, { hasLocks = true } = {}) {
  const localStorage = createStorage();
  const database = new IDBFactory();
  const channels = new Set();
  const locks = new Map();

  /** A new page of a tab. `close` ends it as a reload does. */
  function openPage(sessionStorage) {
    const window = new EventTarget();
    const document = new EventTarget();
    const connections = [];
    const releases = [];

    class Channel {
      constructor(name) {
        channels.add(Object.assign(this, { name, page }));
      }
      postMessage(message) {
        for (const other of page.alive ? channels : []) {
          const data = other !== this && other.name === this.name && structuredClone(message);
          if (data) clock.schedule(other.page, () => channels.has(other) && other.onmessage?.({ data }), 1);
        }
      }
      close() {
        channels.delete(this);
      }
    }

    /** Each lock has one exclusive holder, whose end the others wait for. */
    async function request(name, ...rest) {
      const work = rest.at(-1);
      if (rest[0].mode === "shared") return work(await locks.get(name));
      if (!page.alive) return;
      if (rest[0].ifAvailable && locks.has(name)) return work(null);
      let release;
      locks.set(
        name,
        new Promise((resolve) => (release = resolve)).then(() => locks.delete(name)),
      );
      releases.push(release);
      await work({ name }).finally(release);
    }
    const query = async () => ({ held: [...locks.keys()].map((name) => ({ name, mode: "exclusive" })) });

    const page = clock.createActor({
      localStorage,
      sessionStorage,
      document,
      BroadcastChannel: Channel,
      navigator: hasLocks ? { locks: { request, query } } : {},
      addEventListener: window.addEventListener.bind(window),
      removeEventListener: window.removeEventListener.bind(window),
      indexedDB: {
        open(...args) {
          const opening = page.alive ? database.open(...args) : {};
          opening.addEventListener?.("success", () =>
            page.alive ? connections.push(opening.result) : opening.result.close(),
          );
          return opening;
        },
      },
    });
    const fire = (type) => page.run(() => window.dispatchEvent(new Event(type)));
    return Object.assign(page, {
      fire,
      close() {
        fire("pagehide");
        page.alive = false;
        for (const connection of connections) connection.close();
        for (const release of releases) release();
        for (const channel of channels) if (channel.page === page) channels.delete(channel);
      },
    });
  }

  return {
    localStorage,
    /** Gives a function that loads the tab's next page. */
    openTab() {
      const sessionStorage = createStorage();
      return () => openPage(sessionStorage);
    },
  };
}
