import { type CopilotError, toCopilotError } from "#core/errors";
import { createSaver, type Saver } from "./saver.js";

/** The saver, and the one alert for whatever could not be saved, loaded or deleted. */
export interface StorageAlert {
  readonly saver: Saver;
  /** Keeps the alert up until Retry, which calls `retry`. */
  raise(what: string, error: CopilotError, retry: () => Promise<void>): void;
  /** Runs a load or a deletion, and raises the alert if that fails while storage is still open. */
  guard(what: string, work: () => Promise<void>, retry: () => Promise<void>): Promise<boolean>;
  /** Lowers an alert that `raise` put up. Without a name, it gives up on everything. */
  clear(what?: string): void;
  retry(): Promise<void>;
}

/** `connection` changes when storage is closed, after which a failure of earlier work is no news. */
export function createStorageAlert(
  connection: () => unknown,
  show: (error: CopilotError | undefined, isNews: boolean, openFailed: boolean) => void,
): StorageAlert {
  const failures = new Map<string, { error: CopilotError; retry: () => Promise<void> }>();
  const saver = createSaver(update);
  let shown: CopilotError | undefined;

  function update(): void {
    const [failure] = failures.values();
    const error = failure?.error ?? saver.error();
    // The same failure, met again by the next save, is not news.
    const isNews = error?.message !== shown?.message;
    if (isNews) shown = error;
    show(shown, isNews, failures.has("open"));
  }

  function raise(what: string, error: CopilotError, retry: () => Promise<void>): void {
    failures.set(what, { error, retry });
    update();
  }

  function clear(what?: string): void {
    if (what === undefined) {
      failures.clear();
      saver.discard();
    } else if (failures.delete(what)) {
      update();
    }
  }

  return {
    saver,
    raise,
    clear,
    async guard(what, work, retry) {
      const began = connection();
      try {
        await work();
        clear(what);
        return true;
      } catch (thrown) {
        const error = toCopilotError(thrown, "storage_failed", "Saved chats cannot be reached: ");
        if (began && began === connection()) raise(what, error, retry);
        return false;
      }
    },
    async retry() {
      await saver.flush();
      await Promise.all([...failures.values()].map(({ retry }) => retry()));
    },
  };
}
