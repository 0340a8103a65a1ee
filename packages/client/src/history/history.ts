import type { Backend } from "../backend/backend.js";
import type { Store, StoreHost } from "./store.js";

/** What `browserStorage` and `runtimeStorage` return. Making one touches nothing, so it is safe during render. */
export interface CopilotStorage {
  /** Equal for the same history. When it changes, everything of the previous one is dropped. */
  readonly key: string;
  readonly canImport: boolean;
  open(host: StoreHost): History;
}

/** One open history. The engine never asks whether the browser or the server owns it. */
export interface History {
  store: Store;
  backend: Backend;
}
