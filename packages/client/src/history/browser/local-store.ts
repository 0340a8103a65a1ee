import { NAMESPACE } from "./format.js";

/** The most characters that all scopes together take of localStorage, which the host needs too. */
const MAX_SHARE = 2_000_000;
/** What browsers give an origin. */
const CAPACITY = 5 * 1024 * 1024;
/** The last tenth of the share is kept for what cannot wait for IndexedDB, because the page may be closing. */
const ROOMY = 0.9;
/** The share is measured again after this much growth. */
const STRETCH = 8000;
/** A running total, so that no save has to read the history. Nothing is lost if it is wrong. */
const USED = `${NAMESPACE}used`;

let listing: string[] | undefined;
let share = { size: MAX_SHARE, measuredAt: 0 };

/** Undefined if it throws. Even naming `localStorage` does, where it is blocked. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Null if there is no such key, and undefined if localStorage cannot be read. */
export function getLocal(key: string): string | null | undefined {
  return attempt(() => localStorage.getItem(key));
}

/** The same for sessionStorage. */
export function getInTab(key: string): string | null | undefined {
  return attempt(() => sessionStorage.getItem(key));
}

export function localKeys(prefix: string): string[] {
  // Listing takes as long as there are keys, and opening a thread asks several times in one go.
  if (!listing) queueMicrotask(forgetListing);
  listing ??= attempt(() => Object.keys(localStorage)) ?? [];
  return listing.filter((key) => key.startsWith(prefix));
}

function forgetListing(): void {
  listing = undefined;
}

/** Whether it was written. `part` is how much of our share may be in use afterwards. */
export function setLocal(key: string, text: string, part = 1): boolean {
  return !!attempt(() => {
    const total = used() + key.length + text.length - sizeOf(key);
    if (total > part * shareAt(total)) return false;
    localStorage.setItem(key, text);
    setUsed(total);
    return true;
  });
}

/** For a file, which must not take the room that text needs. */
export function setLocalIfRoomy(key: string, text: string): boolean {
  return setLocal(key, text, ROOMY);
}

export function removeLocal(key: string): void {
  attempt(() => {
    const size = sizeOf(key);
    if (!size) return;
    const total = used() - size;
    localStorage.removeItem(key);
    setUsed(total);
  });
}

/** Throws if localStorage can be read but not changed. */
export function clearLocal(prefixes: string[]): void {
  for (const key of prefixes.flatMap(localKeys)) localStorage.removeItem(key);
  // The next write counts afresh, which also corrects what simultaneous tabs miscounted.
  setUsed(0);
}

/** Whether new records should move on to IndexedDB, now or after `more` characters. */
export function isCrowded(more = 0): boolean {
  const total = attempt(used);
  return total === undefined || total + more > ROOMY * shareAt(total);
}

/** False before our first write, and after something has cleared localStorage. */
export function isInUse(): boolean {
  return typeof getLocal(USED) === "string";
}

/** We take at most half of what the host leaves free. */
export function measureShare(total = attempt(used) ?? 0): void {
  const hostKeys = localKeys("").filter((key) => !key.startsWith(NAMESPACE));
  const free = CAPACITY - (attempt(() => hostKeys.reduce((sum, key) => sum + sizeOf(key), 0)) ?? 0);
  // Safari counts some text twice, so only writing tells whether the room is really there.
  const hasRoom = attempt(() => {
    localStorage.setItem(`${NAMESPACE}probe`, " ".repeat(4 * STRETCH));
    localStorage.removeItem(`${NAMESPACE}probe`);
    return true;
  });
  share = { size: hasRoom ? Math.min(MAX_SHARE, free / 2) : 1, measuredAt: total };
}

function shareAt(total: number): number {
  const growth = total - share.measuredAt;
  // Records pass through the last tenth on their way to IndexedDB. Measuring lists every key, so that must not count.
  if (growth > STRETCH || -growth > STRETCH + (1 - ROOMY) * share.size) measureShare(total);
  return share.size;
}

function sizeOf(key: string): number {
  const text = localStorage.getItem(key);
  return text === null ? 0 : key.length + text.length;
}

function used(): number {
  const total = Number(localStorage.getItem(USED));
  return total > 0 ? total : localKeys(NAMESPACE).reduce((sum, key) => sum + sizeOf(key), 50);
}

function setUsed(total: number): void {
  forgetListing();
  attempt(() => localStorage.setItem(USED, String(total)));
}
