// "Allow for this chat". It is in sessionStorage, so it belongs to one tab, outlives a page load, and is in no export.
import { createStore } from "zustand/vanilla";

const KEY = "sightline-permissions";

export interface Permissions {
  /** The scope of the storage that was open when they were given. */
  owner?: string;
  /** By thread. */
  chats?: Record<string, { topics: string[]; usedAt: number }>;
}

function stored(): Permissions {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) as string) ?? {};
  } catch {
    return {};
  }
}

export const permissionStore = /* @__PURE__ */ createStore<Permissions>((set) => {
  // Back may bring this page out of the browser's cache, after a later one has ended a permission.
  globalThis.addEventListener?.(
    "pageshow",
    ({ persisted }) => persisted && set(({ owner }) => ({ owner, chats: stored().chats })),
  );
  return stored();
});

export function setPermissions(next: Permissions): void {
  permissionStore.setState(next, true);
  try {
    if (next.chats) sessionStorage.setItem(KEY, JSON.stringify(next));
    else sessionStorage.removeItem(KEY);
  } catch {
    // They then last as long as the page.
  }
}

/** Ends all permissions, unless they are this user's. */
export function keepPermissionsOf(owner: string): void {
  if (permissionStore.getState().owner !== owner) setPermissions({ owner });
}
