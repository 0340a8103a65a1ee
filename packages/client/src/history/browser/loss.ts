import { CopilotError } from "#core/errors";
import { answerTo } from "./indexed-db.js";
import { getLocal, isInUse, removeLocal } from "./local-store.js";
import type { Session } from "./session.js";

/** A page gets no event when its own script clears localStorage. */
const POLL_MS = 1000;

/** Notices when something else empties either store. Call the result around each write, which would hide a loss. */
export function watchForLoss(session: Session, closing: AbortSignal): () => void {
  let wasInUse = false;

  function report(what: string): void {
    const message = `${what} What is open here has been saved again, but other chats or pictures may be lost.`;
    session.host.onChange({ type: "cleared" });
    session.host.onError(new CopilotError("storage_failed", message));
  }

  function checkLocal(event?: Event): void {
    const isLost = wasInUse && (!isInUse() || (event && "key" in event && event.key === null));
    wasInUse = !isLost && isInUse();
    if (isLost) report("This page's localStorage was cleared.");
  }

  async function checkDatabase(): Promise<void> {
    const marker = session.key("database");
    if (!getLocal(marker)) return;
    const found = await session.db.run("readonly", (table) => answerTo(table.getKey(marker))).catch(() => true);
    if (found || !getLocal(marker)) return;
    removeLocal(marker);
    report("This page's IndexedDB was cleared.");
  }

  const timer = setInterval(checkLocal, POLL_MS);
  closing.addEventListener("abort", () => clearInterval(timer));
  for (const type of ["storage", "pagehide"]) globalThis.addEventListener?.(type, checkLocal, { signal: closing });
  session.db.onClosed(checkDatabase);
  checkLocal();
  void checkDatabase();
  return checkLocal;
}
