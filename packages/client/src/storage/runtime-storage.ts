import type { CopilotStorage } from "../backend/backend.js";
import { serverBackend } from "../backend/server/server-backend.js";
import { eraseDevice } from "../history/runtime/device.js";
import { openServerStore } from "../history/runtime/server-store.js";

export interface RuntimeStorageOptions {
  /** Anything that changes with the signed-in user. Pass it if users can change without a page load. */
  scope?: string;
}

export interface RuntimeStorage extends CopilotStorage {
  /** Removes the user's drafts, unsent messages and original files from this device. Their chats stay on the server. */
  erase(): Promise<void>;
}

/** Keeps chats in the Runtime's `storage`, so they follow the user from device to device. */
export function runtimeStorage({ scope = "" }: RuntimeStorageOptions = {}): RuntimeStorage {
  return {
    key: `runtime:${scope}`,
    canImport: false,
    open(host) {
      const store = openServerStore(scope, host);
      return { store, backend: serverBackend(store) };
    },
    erase: () => eraseDevice(scope),
  };
}
