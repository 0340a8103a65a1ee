import { type CopilotError, toCopilotError } from "#core/errors";
import { filesOf } from "#core/files/file-parts";
import { newId } from "#core/ids";
import { callKey, type Message } from "#core/messages";
import { type CallRef, openCalls, type Ticket } from "#core/tools/calls";
import type { ThreadReport } from "#core/wire/protocol";
import type { StoreChange } from "../store.js";
import { deviceId, handOverInTab } from "./device.js";
import { backOff, type Routes, readFailure, threadPath, unlessMissing } from "./routes.js";

/** Longer than the Runtime goes on trying a save. */
const LATE_SAVE_MS = 15 * 60_000;

export const PAGED = { paged: "true" };

/** Keeps the threads that this page has opened in step with the server. */
export interface Follower {
  /** Reads a thread's newest page, and follows its reply if one is running. */
  load(threadId: string): Promise<Pick<ThreadReport, "thread" | "messages" | "tickets" | "earlier"> | undefined>;
  /** Reports what is new. If that fails, it rejects and keeps trying. */
  pull(threadId: string): Promise<void>;
  /** Reads the thread soon, and then uploads what is unsent, until that works. */
  retryLater(threadId: string): void;
  /** Counts the pulls that have ended. */
  pulls(threadId: string): number;
  /** The server, or another device, is at work there. */
  isBusy(threadId: string): boolean;
  /** It is busy, or another tab runs a turn there. */
  isRunning(threadId: string): boolean;
  /** Notes a message that the engine got from the server by another way. */
  noteSeen(threadId: string, message: Message): void;
  /** Another tab has begun or ended a turn. It shares what it hears meanwhile. */
  setTabRunning(threadId: string, running: boolean): void;
  /** While `work` talks to the server, older news of the thread is ignored. */
  exclusively<Value>(threadId: string, work: () => Promise<Value>): Promise<Value>;
  /** Takes a client call's ticket, or says that this page is still at work on it. `isResumed`: in an earlier page's name. */
  takeTicket(threadId: string, call: CallRef, isResumed?: boolean): Promise<boolean>;
}

export interface FollowerHost {
  /** To this tab alone. */
  onChange(change: StoreChange): void;
  /** To this tab and the others. */
  announce(change: StoreChange): void;
  onDeleted(threadId: string): Promise<void>;
  /** Nobody is at work in the thread any more. */
  onRest(threadId: string): Promise<unknown>;
  onError(error: CopilotError): void;
}

interface Watch {
  /** The last report's `version` and `saved`, and the time from which messages may still be missing. */
  seen: { version: number; saved: number; since: number };
  isOnServer: boolean;
  /** The messages that the engine has in their last form. */
  final: Set<string>;
  title?: string;
  busy: boolean;
  tabRunning: boolean;
  /** Counts the turns of other tabs. */
  turns: number;
  /** Grows as exclusive work ends. */
  epoch: number;
  working: number;
  pulls: number;
  following?: boolean;
}

export function createFollower(routes: Routes, host: FollowerHost, closing: AbortSignal): Follower {
  const watches = new Map<string, Watch>();
  const device = deviceId();
  /** This page's name for each ticket that it holds, by call. */
  const holders = new Map<string, string>();
  /** The name under which the server last showed each ticket as taken, by call. */
  const lastHolders = new Map<string, string>();
  /** The names of the page that this one has replaced, which is no longer at work. */
  const replaced = handOverInTab(() => [...holders.values()], closing);
  /** The names under which it asked for a ticket and got no answer. */
  const unanswered = new Set<unknown>();

  function watchOf(threadId: string): Watch {
    const watch = watches.get(threadId) ?? {
      seen: { version: -1, saved: -1, since: 0 },
      isOnServer: false,
      final: new Set<string>(),
      busy: false,
      tabRunning: false,
      epoch: 0,
      working: 0,
      pulls: 0,
      turns: 0,
    };
    watches.set(threadId, watch);
    return watch;
  }

  /** Takes a report in, and gives its tickets as this page sees them. */
  function absorb(watch: Watch, { messages, earlier, tickets, running, version, saved }: ThreadReport): Ticket[] {
    const since = nextSince(messages, earlier ?? watch.seen.since);
    // Web Locks say sooner, and more surely, whether a tab of this browser is at work.
    const isElsewhere = (name = ""): boolean =>
      ![...holders.values(), ...replaced].includes(name) && !(globalThis.navigator?.locks && name.startsWith(device));
    const busy = running || tickets.some((ticket) => ticket.held && isElsewhere(ticket.holder));
    Object.assign(watch, { seen: { version, saved, since }, isOnServer: true, busy });
    for (const message of messages) if (isFinal(message)) watch.final.add(message.id);
    for (const { stepId, toolCallId, holder } of tickets)
      if (holder) lastHolders.set(callKey(stepId, toolCallId), holder);
    return tickets.map(({ holder: _, held: __, ...ticket }) => ticket);
  }

  function isRunning(threadId: string): boolean {
    const { busy, tabRunning } = watchOf(threadId);
    return busy || tabRunning;
  }

  function showRunning(threadId: string): void {
    host.onChange({ type: "running", threadId, running: isRunning(threadId) });
  }

  async function read(threadId: string, route = ""): Promise<void> {
    const watch = watchOf(threadId);
    const { epoch, isOnServer } = watch;
    // No chat in memory can have a gap if nothing was heard of the thread yet.
    const asked = { ...watch.seen, ...(!isOnServer && PAGED) };
    const query = Object.fromEntries(Object.entries(asked).map(([name, value]) => [name, `${value}`]));
    const report = await unlessMissing(routes.json<ThreadReport>(threadPath(threadId) + route, { query }));
    if (!report && isOnServer) await host.onDeleted(threadId);
    if (!report) watch.busy = false;
    if (!report || watch.working || watch.epoch !== epoch || report.version < watch.seen.version) return;

    const unused = report.tickets.find(({ holder }) => unanswered.has(holder))?.holder;
    if (unused) {
      await routes.json(`${threadPath(threadId)}/tickets/${unused}`, { method: "DELETE" });
      return read(threadId);
    }

    const news = report.messages.filter(({ id }) => !watch.final.has(id)).sort(byAge);
    const tickets = absorb(watch, report);
    // In an order that never shows a call as more at rest than it is.
    if (watch.busy) showRunning(threadId);
    for (const message of news) host.announce({ type: "message", threadId, message });
    host.onChange({ type: "tickets", threadId, tickets });
    if (watch.title !== report.thread.title) host.onChange({ type: "thread", threadId, thread: report.thread });
    watch.title = report.thread.title;
    watch.pulls++;
    showRunning(threadId);
    // A step that broke off may have been saved shorter than it was shown.
    for (const message of news)
      if (!watch.busy && !isFinal(message)) host.announce({ type: "message", threadId, message });
  }

  /** Goes on until the thread is at rest and all of it is known, however long the server is away. */
  async function follow(threadId: string, failures = 0): Promise<void> {
    const watch = watchOf(threadId);
    if (watch.following) return;
    watch.following = true;
    while (!closing.aborted && !watch.working && (watch.busy || failures)) {
      try {
        if (failures) await backOff(failures);
        await read(threadId, failures ? "" : "/progress");
        // Another device's turn looks at rest for a moment between a run and the client call that follows.
        if (!watch.busy && !failures) await backOff(2).then(() => read(threadId));
        if (!watch.busy) await host.onRest(threadId);
        failures = 0;
      } catch (thrown) {
        const error = toCopilotError(thrown, "network_error");
        failures++;
        if (readFailure(thrown) === "passing") continue;
        if (watch.busy) host.onError(error);
        watch.busy = false;
        showRunning(threadId);
        break;
      }
    }
    watch.following = false;
  }

  async function pull(threadId: string): Promise<void> {
    try {
      await read(threadId);
      void follow(threadId);
    } catch (thrown) {
      void follow(threadId, 1);
      throw thrown;
    }
  }

  async function exclusively<Value>(threadId: string, work: () => Promise<Value>): Promise<Value> {
    const watch = watchOf(threadId);
    watch.working++;
    try {
      return await work();
    } finally {
      watch.working--;
      watch.epoch++;
      void follow(threadId);
    }
  }

  return {
    async load(threadId) {
      const report = await unlessMissing(routes.json<ThreadReport>(threadPath(threadId), { query: PAGED })).catch(
        (thrown) => {
          void follow(threadId, 1);
          throw thrown;
        },
      );
      if (!report) return undefined;
      const watch = watchOf(threadId);
      const tickets = absorb(watch, report);
      watch.title = report.thread.title;
      void follow(threadId);
      return { ...report, tickets };
    },
    pull,
    retryLater: (threadId) => void follow(threadId, 1),
    pulls: (threadId) => watchOf(threadId).pulls,
    isBusy: (threadId) => watchOf(threadId).busy,
    isRunning,
    noteSeen(threadId, message) {
      const watch = watchOf(threadId);
      watch.isOnServer = true;
      // One that holds its files' bytes is replaced by the server's copy, which frees them.
      if (isFinal(message) && filesOf(message).every(({ ref }) => ref)) watch.final.add(message.id);
    },
    setTabRunning(threadId, running) {
      const watch = watchOf(threadId);
      const turn = running ? ++watch.turns : watch.turns;
      function show(): void {
        if (turn !== watch.turns) return;
        watch.tabRunning = running;
        showRunning(threadId);
      }
      // The tab may have died while the server went on.
      if (running || !watch.isOnServer) show();
      else pull(threadId).then(show, show);
    },
    exclusively,
    async takeTicket(threadId, { stepId, toolCallId }, isResumed) {
      const key = callKey(stepId, toolCallId);
      const earlier = isResumed && lastHolders.get(key);
      if (earlier) holders.set(key, earlier);
      const holder = holders.get(key) ?? `${device}.${newId()}`;
      const json = { stepId, toolCallId, holder };
      const take = (): Promise<{ taken: boolean; stop?: boolean }> =>
        routes.json(`${threadPath(threadId)}/tickets`, { json });
      const { taken, stop } = await (holders.has(key) ? take() : exclusively(threadId, take)).catch(async (thrown) => {
        if (!holders.has(key)) unanswered.add(holder);
        // It gives the ticket back, if the request did arrive.
        await pull(threadId).catch(() => {});
        throw thrown;
      });
      if (stop) host.onChange({ type: "stop", threadId });
      if (taken) holders.set(key, holder);
      else await pull(threadId);
      return taken;
    },
  };
}

/** The next read starts at the last question, or at a recent step whose end or results may still be on their way. */
function nextSince(messages: Message[], since: number): number {
  const asked = messages.reduce((at, { role, createdAt }) => (role === "user" ? Math.max(at, createdAt) : at), since);
  const recent = messages.filter(({ createdAt }) => createdAt > asked - LATE_SAVE_MS).sort(byAge);
  const unsettled = [...recent.filter((one) => !isFinal(one)), ...openCalls(recent, [], 0).map(({ step }) => step)];
  return Math.min(asked, ...unsettled.map(({ createdAt }) => createdAt));
}

function byAge(a: Message, b: Message): number {
  return a.createdAt - b.createdAt;
}

function isFinal(message: Message): boolean {
  return message.role !== "assistant" || message.finishReason !== undefined;
}
