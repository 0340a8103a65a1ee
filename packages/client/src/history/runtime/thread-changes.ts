import { parseJson } from "#core/json";
import type { ThreadInfo } from "#core/messages";
import { pathOf } from "../browser/format.js";
import { getLocal, localKeys, removeLocal, setLocal } from "../browser/local-store.js";
import type { ScopedDb } from "../browser/scoped-db.js";
import type { Device } from "./device.js";
import { inOrder } from "./in-order.js";
import { backOff, type Routes, readFailure, threadPath, unlessMissing } from "./routes.js";

type ThreadEdit = { title: string } | { deleted: true };

/** Titles and deletions that the server does not have yet. They outlive a reload, and any tab may send them. */
export interface ThreadChanges {
  /** It replaces an earlier title, and never a deletion. */
  keep(threadId: string, change: ThreadEdit): Promise<void>;
  /** If that fails, it rejects and keeps trying. */
  send(threadId: string): Promise<void>;
  /** Sends all until that works. */
  sendLeftovers(): Promise<void>;
  /** A thread as it will be on the server. Undefined if it is deleted. */
  apply(thread: ThreadInfo): ThreadInfo | undefined;
  /** The same for what is about to be read, which a change that is sent meanwhile may or may not be in. */
  beforeReading(): Promise<ThreadChanges["apply"]>;
  /** Forgets what this page holds, after the device was erased. */
  forget(): void;
}

export function createThreadChanges(
  routes: Routes,
  device: Device,
  onLateSend: () => void,
  closing: AbortSignal,
): ThreadChanges {
  /** Those that the device could not take. */
  const own = new Map<string, string>();
  let scope: ScopedDb | undefined;
  let isRetrying = false;

  async function open(): Promise<void> {
    scope ??= await device.use((store) => store.database()).catch(() => undefined);
  }

  const storedText = (threadId: string): string | null | undefined =>
    own.get(threadId) ?? (scope && getLocal(scope.key("unsent", null, threadId)));
  const changeOf = (threadId: string): ThreadEdit | undefined =>
    parseJson(storedText(threadId) ?? "") as ThreadEdit | undefined;

  function threadIds(): string[] {
    const stored = scope ? localKeys(scope.prefix("unsent")).map((key) => `${pathOf(key)[2]}`) : [];
    return [...new Set([...own.keys(), ...stored])];
  }

  function remove(threadId: string): void {
    own.delete(threadId);
    if (scope) removeLocal(scope.key("unsent", null, threadId));
  }

  async function sendNow(threadId: string): Promise<void> {
    await open();
    const [text, change] = [storedText(threadId), changeOf(threadId)];
    if (!change) return remove(threadId);
    const init = "title" in change ? { method: "PUT", json: change } : { method: "DELETE" };
    try {
      await unlessMissing(routes.json(threadPath(threadId), init));
    } catch (thrown) {
      if (readFailure(thrown) === "rejected" && "title" in change && storedText(threadId) === text) remove(threadId);
      throw thrown;
    }
    if (storedText(threadId) === text) remove(threadId);
  }

  /** An older title must not overtake a newer one. */
  const sendInOrder = inOrder(sendNow);

  async function sendLeftovers(failures = 0): Promise<void> {
    if (isRetrying) return;
    isRetrying = true;
    await open();
    const refused = new Set<string>();
    const left = (): string[] => threadIds().filter((id) => !refused.has(id));
    for (let round = failures; left().length && !closing.aborted; round++) {
      if (round) await backOff(round);
      for (const threadId of left()) {
        const failure = await sendInOrder(threadId).then(onLateSend, readFailure);
        if (failure === "passing") break;
        if (failure) refused.add(threadId);
      }
    }
    isRetrying = false;
  }

  return {
    async keep(threadId, change) {
      // A closing page can wait for nothing.
      if (!scope) await open();
      if ("deleted" in (changeOf(threadId) ?? {})) return;
      const text = JSON.stringify(change);
      remove(threadId);
      if (!scope || !setLocal(scope.key("unsent", null, threadId), text, Number.POSITIVE_INFINITY))
        own.set(threadId, text);
    },
    send: (threadId) =>
      sendInOrder(threadId).catch((thrown) => {
        if (readFailure(thrown) === "passing") void sendLeftovers(1);
        throw thrown;
      }),
    sendLeftovers,
    apply: (thread) => changed(thread, changeOf(thread.id)),
    async beforeReading() {
      await open();
      const before = new Map(threadIds().map((id) => [id, changeOf(id)]));
      return (thread) => changed(thread, changeOf(thread.id) ?? before.get(thread.id));
    },
    forget: () => own.clear(),
  };
}

function changed(thread: ThreadInfo, change: ThreadEdit | undefined): ThreadInfo | undefined {
  return change && "deleted" in change ? undefined : { ...thread, ...change };
}
