import type { History } from "../backend/backend.js";
import { chooseBackend } from "../backend/choose-backend.js";
import { loadTurnCode } from "../chat/load-turn-code.js";
import type { LocalStore } from "../history/store.js";

/** A history that this device owns, in its storage or in memory. */
export function localHistory(store: LocalStore): History {
  return { store, backend: chooseBackend(store, loadTurnCode) };
}
