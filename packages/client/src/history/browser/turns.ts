import { newId } from "#core/ids";
import { pathOf } from "./format.js";
import type { Session } from "./session.js";
import type { Tickets } from "./tickets.js";

/** A lock's release can overtake the turn's last messages, which come by another way. */
const GRACE_MS = 500;

export interface Turns {
  hold(threadId: string): Promise<() => void>;
  /** Whether another engine runs a turn. The engine is told when it ends. */
  isRunning(threadId: string): Promise<boolean>;
  /** Whether this engine's turn began before every other that runs. */
  isFirst(threadId: string): Promise<boolean>;
  hear(lock: string, held: boolean): void;
  close(): void;
}

/**
 * Each turn holds a Web Lock of its own, which the browser frees if the tab dies. Pages without TLS have no locks, and
 * announce no turns: nothing would end a dead tab's.
 */
export function openTurns(session: Session, tickets: Tickets): Turns {
  const locks: LockManager | undefined = globalThis.navigator?.locks;
  const watched = new Set<string>();
  /** Our own turns, and those that have ended. */
  const ignored = new Set<string>();
  /** By thread: the lock that only one turn can get, if our latest got it. */
  const firstLocks = new Map<string, Lock | null>();
  const closing = new AbortController();

  function anyIn(threadId: string): boolean {
    return [...watched].some((lock) => pathOf(lock)[1] === threadId);
  }

  function hear(lock: string, held: boolean): void {
    if (ignored.has(lock) || closing.signal.aborted) return;
    if (!held) ignored.add(lock);
    if (held === watched.has(lock)) return;
    if (held) {
      watched.add(lock);
      const end = (): unknown => setTimeout(endUnannounced, GRACE_MS, lock);
      locks?.request(lock, { mode: "shared", signal: closing.signal }, end).catch(end);
    } else {
      watched.delete(lock);
    }
    const threadId = pathOf(lock)[1] as string;
    session.host.onChange({ type: "running", threadId, running: anyIn(threadId) });
  }

  /** A tab that died may have taken a ticket without saying so. */
  async function endUnannounced(lock: string): Promise<void> {
    if (!watched.has(lock) || closing.signal.aborted) return;
    await tickets.refresh(pathOf(lock)[1] as string);
    hear(lock, false);
  }

  function hold(threadId: string): Promise<() => void> {
    const lock = session.key("turn", threadId, newId());
    ignored.add(lock);
    return new Promise((resolve) => {
      const unannounced = (): void => resolve(() => {});
      const whileHeld = async (): Promise<void> => {
        session.post({ type: "turn", lock, held: true });
        await locks?.request(session.key("turn", null, threadId), { ifAvailable: true }, (first) => {
          firstLocks.set(threadId, first);
          return new Promise<void>((release) => resolve(release));
        });
        session.post({ type: "turn", lock, held: false });
      };
      if (locks) locks.request(lock, whileHeld).catch(unannounced);
      else unannounced();
    });
  }

  async function isRunning(threadId: string): Promise<boolean> {
    const state = await locks?.query().catch(() => undefined);
    for (const { name, mode } of state?.held ?? []) {
      if (mode === "exclusive" && name?.startsWith(session.prefix("turn", threadId))) hear(name, true);
    }
    return anyIn(threadId);
  }

  async function isFirst(threadId: string): Promise<boolean> {
    return !!firstLocks.get(threadId) || !(await isRunning(threadId));
  }

  return { hold, isRunning, isFirst, hear, close: () => closing.abort() };
}
