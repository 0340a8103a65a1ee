import { CopilotError } from "#core/errors";
import { lazyBrowserBackend } from "../../backend/lazy-backend.js";
import type { CopilotStorage } from "../history.js";
import { openBrowserStore } from "./browser-store.js";
import { keyOf } from "./format.js";
import { eraseScope } from "./remove.js";

export interface BrowserStorageOptions {
  /** Whose chats these are: usually the signed-in user's id. */
  scope: string;
}

export interface BrowserStorage extends CopilotStorage {
  /** Removes the scope's chats and files, from storage and from every open tab. Rejects if some may be left. */
  erase(): Promise<void>;
}

/** Keeps chats in localStorage, and files in IndexedDB. */
export function browserStorage(options: BrowserStorageOptions): BrowserStorage {
  const scope = options?.scope;
  if (typeof scope !== "string" || !scope) {
    throw new CopilotError(
      "invalid_usage",
      "browserStorage needs a `scope`: a string such as the user's id, so that people who share a computer do not share chats.",
    );
  }
  return {
    key: keyOf(scope, []),
    canImport: true,
    open(host) {
      const store = openBrowserStore(scope, host);
      return { store, backend: lazyBrowserBackend(store) };
    },
    erase: () => eraseScope(scope),
  };
}
