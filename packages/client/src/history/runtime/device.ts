import { newId } from "#core/ids";
import { parseJson } from "#core/json";
import { type BrowserStore, openBrowserStore } from "../browser/browser-store.js";
import { attempt, getInTab, getLocal, localKeys } from "../browser/local-store.js";
import { eraseScope } from "../browser/remove.js";
import type { Store, StoreHost, ThreadView } from "../store.js";

const PREFIX = "sightline-runtime:";
const LAST_USER = `${PREFIX}last-user`;

type Stash = Record<string, { text: string; owner?: string } | undefined>;

/**
 * What a server's chats keep in the browser: drafts, the open thread, and whatever the server does not have yet. It is a
 * browser store under the Runtime's name for the user, so the next person at the computer gets their own.
 */
export interface Device extends Required<Pick<Store, "stash" | "takeStash">> {
  /** Rejects if the Runtime cannot say who the user is. Once that is known, `work` begins at once. */
  use<Value>(work: (store: BrowserStore) => Value | Promise<Value>): Promise<Value>;
  /** Like `use`, for work that saves a text. Until it has, the tab holds the text. False if it failed. */
  save(id: string, text: string | undefined, work: (store: BrowserStore) => Promise<unknown>): Promise<boolean>;
  close(): void;
}

export function openDevice(scope: string, user: () => Promise<string>, host: StoreHost): Device {
  const stashKey = `${PREFIX}stash:${scope}`;
  const stash = (parseJson(getInTab(stashKey) ?? "") ?? {}) as Stash;
  const page = newId();
  /** Whose text this page stashes: the host says so by the scope, and otherwise the Runtime's last word counts. */
  let owner = scope || getInTab(LAST_USER) || undefined;
  let store: BrowserStore | undefined;
  let closed = false;

  async function open(): Promise<BrowserStore> {
    const name = await user();
    if (!store) {
      owner = scope || name;
      attempt(() => sessionStorage.setItem(LAST_USER, name));
      store = openBrowserStore(`runtime:${name}`, host);
      attempt(() => localStorage.setItem(`${PREFIX}user:${scope}`, name));
      moveVersion1(name, store);
    }
    if (closed) store.close();
    return store;
  }

  const use: Device["use"] = async (work) => work(store ?? (await open()));

  function setStash(key: string, text: string | undefined): void {
    if (stash[key]?.text === text || !owner) return;
    stash[key] = text === undefined ? text : { text, owner };
    attempt(() => sessionStorage.setItem(stashKey, JSON.stringify(stash)));
  }

  return {
    use,
    async save(id, text, work) {
      if (!store) setStash(page + id, text);
      const isSaved = await use(work).then(
        () => true,
        () => false,
      );
      setStash(page + id, isSaved ? undefined : text);
      return isSaved;
    },
    stash: (id, text) => setStash(page + id, text),
    takeStash: () =>
      Object.entries(stash).flatMap(([key, held]) => {
        if (!held || key.startsWith(page) || held.owner !== owner || !(scope || store)) return [];
        setStash(key, undefined);
        return held.text;
      }),
    close() {
      closed = true;
      store?.close();
    },
  };
}

/** Names this browser, so that it can tell its own tabs' work from that of other devices. */
export function deviceId(): string {
  const id = getLocal(`${PREFIX}device`) ?? newId();
  attempt(() => localStorage.setItem(`${PREFIX}device`, id));
  return id;
}

/** Gives the names that this tab's last page left, and leaves `own` as this one goes. A copy of a live tab gets none. */
export function handOverInTab(own: () => string[], signal: AbortSignal): string[] {
  const key = `${PREFIX}holders`;
  const leave = (): unknown => own().length && attempt(() => sessionStorage.setItem(key, own().join()));
  const left = getInTab(key);
  attempt(() => sessionStorage.removeItem(key));
  globalThis.addEventListener?.("pagehide", leave, { signal });
  return left?.split(",") ?? [];
}

export async function eraseDevice(scope: string): Promise<void> {
  const name = getLocal(`${PREFIX}user:${scope}`);
  attempt(() => sessionStorage.removeItem(`${PREFIX}stash:${scope}`));
  if (name) await eraseScope(`runtime:${name}`);
  attempt(() => localStorage.removeItem(`${PREFIX}user:${scope}`));
}

/** Format version 1 has a key for the open thread, and one for each thread's view. */
function moveVersion1(user: string, store: BrowserStore): void {
  const prefix = `${PREFIX}${user}:`;
  for (const key of localKeys(prefix)) {
    const value = parseJson(getLocal(key) ?? "");
    const threadId = key.slice(`${prefix}view:`.length) || null;
    const moving =
      typeof value === "string"
        ? store.setCurrentThread(value)
        : store.saveView(threadId, { ...(value as ThreadView) });
    moving.then(() => localStorage.removeItem(key)).catch(() => {});
  }
}
