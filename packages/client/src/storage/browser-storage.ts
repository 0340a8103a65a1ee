import { CopilotError } from "#core/errors";
import type { CopilotStorage } from "../backend/backend.js";
import { openBrowserStore } from "../history/browser/browser-store.js";
import { keyOf } from "../history/browser/format.js";
import { eraseScope } from "../history/browser/remove.js";
import { localHistory } from "./local-history.js";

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
    open: (host) => localHistory(openBrowserStore(scope, host)),
    erase: () => eraseScope(scope),
  };
}
