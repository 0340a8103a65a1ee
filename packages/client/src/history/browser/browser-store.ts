import { filesOf } from "#core/files/file-parts";
import type { Message, ThreadInfo } from "#core/messages";
import { keepPermissionsOf } from "../../tools/permission-store.js";
import type { LoadedThread, LocalStore, StoreChange, StoreHost, ThreadView } from "../store.js";
import type { Notice } from "./channel.js";
import { openChatRecords } from "./chat-records.js";
import { openFiles, withRefs } from "./files.js";
import { type Envelope, type Path, pathOf, prefixOf } from "./format.js";
import { clearLocal } from "./local-store.js";
import { watchForLoss } from "./loss.js";
import { deleteThread, prefixesOfThread } from "./remove.js";
import type { ScopedDb } from "./scoped-db.js";
import { openSession } from "./session.js";
import { clearTabRecords, openStash, openTabRecords } from "./tab-records.js";
import { describeThread, messagePath, messagesIn, readDeletions } from "./threads.js";
import type { TicketWriter } from "./ticket-writer.js";
import { openTickets } from "./tickets.js";
import { openTurns } from "./turns.js";

/** localStorage and IndexedDB, shared by the tabs of a scope. */
export interface BrowserStore extends LocalStore {
  loadMessages(threadId: string): Promise<Message[]>;
  removeMessage(threadId: string, message: Message): Promise<void>;
  /** Tells the other tabs, and stores nothing. */
  share(change: StoreChange): void;
  database(): Promise<ScopedDb>;
}

/** The fields of a view that every tab must know: they decide what runs, and what the model is told. */
const SHARED_VIEW: unknown[] = ["notes", "progress", "omit", "answer"];

export function openBrowserStore(scope: string, engine: StoreHost): BrowserStore {
  keepPermissionsOf(scope);
  const session = openSession(scope, engine, hear);
  const { host } = session;
  const files = openFiles(session);
  const tickets = openTickets(session);
  const turns = openTurns(session, tickets);
  const closing = new AbortController();
  const records = openChatRecords(session, announce, watchForLoss(session, closing.signal));
  const tab = openTabRecords(session);
  /** Without them no other tab can tell when a call was cut short, so its progress stays in this one. */
  const hasLocks = !!globalThis.navigator?.locks;
  let current: string | null = null;
  let ticketsRead = Promise.resolve();

  function announce(key: string, { data }: Envelope): void {
    const [kind, threadId, field] = pathOf(key);
    if (typeof threadId !== "string") return;
    if (kind === "thread") host.onChange({ type: "thread", threadId, thread: data as ThreadInfo });
    if (kind === "message") host.onChange({ type: "message", threadId, message: data as Message });
    if (kind === "view" && SHARED_VIEW.includes(field))
      host.onChange({ type: "view", threadId, view: { [`${field}`]: data } });
  }

  function hear(notice: Notice): unknown {
    switch (notice.type) {
      case "record":
        return records.hear(notice.key, notice.text);
      case "shared":
        return host.onChange(notice.change, true);
      case "tickets":
        ticketsRead = tickets.refresh(notice.threadId);
        return;
      case "turn":
        // A queued message goes out when the turn ends, unless that turn left a call waiting.
        return notice.held ? turns.hear(notice.lock, true) : ticketsRead.then(() => turns.hear(notice.lock, false));
      case "stop":
        return host.onChange({ type: "stop", threadId: notice.threadId });
      case "deleted":
        session.deleted.add(notice.threadId);
        // What this tab wrote in the moment before it heard.
        clearLocal(prefixesOfThread(session, notice.threadId));
        clearTabRecords(prefixesOfThread(session, notice.threadId));
        return host.onChange({ type: "deleted", threadId: notice.threadId });
      case "erased":
        clearTabRecords([prefixOf(scope, [])]);
        return host.onChange({ type: "erased" });
    }
  }

  async function wasDeleted(threadId: string): Promise<boolean> {
    await readDeletions(session, records, threadId);
    return session.isDeleted(threadId);
  }

  function pin(threadId: string | null): void {
    current = threadId;
    tab.write(["current"], threadId ?? "");
  }

  /** For the next new tab. Failing to note it loses no chat, so it is neither awaited nor reported. */
  function markUsed(threadId: string): void {
    records.write(["current"], threadId, true).catch(Boolean);
  }

  async function currentThread(): Promise<string | null> {
    const threadId =
      tab.read("current") ?? ([...(await records.read("current")).values()][0]?.data as string | undefined);
    if (!threadId || (await wasDeleted(threadId))) return null;
    pin(threadId);
    return threadId;
  }

  async function loadView(threadId: string | null): Promise<ThreadView> {
    const found = await records.read("view", threadId);
    const view: ThreadView = Object.fromEntries([...found].map(([key, record]) => [pathOf(key)[2], record?.data]));
    view.draft = tab.read<string>("view", threadId, "draft") || view.draft;
    if (!hasLocks) view.progress = tab.read("view", threadId, "progress");
    return view;
  }

  async function saveView(threadId: string | null, view: ThreadView): Promise<void> {
    if (session.isLate(session.key("view", threadId), session.since)) return;
    if ("draft" in view) tab.write(["view", threadId, "draft"], view.draft);
    if ("progress" in view && !hasLocks) return tab.write(["view", threadId, "progress"], view.progress);
    // A key for each field, so that one tab's draft does not undo another's choice of branch.
    const writes = Object.entries(view).map(([name, value]) =>
      name === "files"
        ? records.writeBulky(["view", threadId, name], value)
        : records.write(["view", threadId, name], value, true),
    );
    await Promise.all(writes);
  }

  async function loadThread(threadId: string | null): Promise<LoadedThread> {
    const viewing = loadView(threadId);
    if (threadId === null) return { messages: [], tickets: [], view: await viewing, running: false };
    const [view, found, [info], open, wasRunning, deleted] = await Promise.all([
      viewing,
      records.read("message", threadId),
      records.read("thread", threadId).then((found) => found.values()),
      tickets.list(threadId),
      turns.isRunning(threadId),
      wasDeleted(threadId),
    ]);
    if (deleted) return { messages: [], tickets: [], view: {}, running: false };
    const messages = messagesIn(found);
    // A turn may end while a long thread is read.
    const running = wasRunning && (await turns.isRunning(threadId));
    return { thread: describeThread(threadId, info?.data, messages), messages, tickets: open, view, running };
  }

  async function writeTickets(): Promise<TicketWriter> {
    const { since } = session;
    return (await import("./ticket-writer.js")).ticketWriter(session, tickets, since);
  }

  async function saveMessage(threadId: string, message: Message): Promise<Message> {
    const { since } = session;
    const stored = withRefs(message);
    const streaming = message.role === "assistant" && !message.finishReason;
    async function write(): Promise<void> {
      if (since === session.since) await records.write(messagePath(threadId, message), stored, streaming);
    }
    await (stored === message ? write() : files.save(threadId, message, write));
    return stored;
  }

  return {
    listThreads: async (options) => (await import("./list-threads.js")).listThreads(session, records, options),
    currentThread,
    async setCurrentThread(threadId) {
      pin(threadId);
      if (threadId !== null) markUsed(threadId);
    },
    loadThread,
    loadFile: files.load,
    saveThread: ({ id, title, createdAt, updatedAt }) =>
      records.write(["thread", id], { id, title, createdAt, updatedAt }),
    saveMessage,
    saveView,
    addThreads: async (threads) => (await import("./add-threads.js")).addThreads(session, threads),
    ...openStash(tab),
    async deleteThread(threadId) {
      const held = tickets.list(threadId);
      await deleteThread(session, threadId);
      // The Runtime's tickets hold the arguments and results of its calls.
      const interruptIds = (await held).flatMap(({ interruptId }) => interruptId ?? []);
      if (interruptIds.length) sendReceipts(engine, threadId, interruptIds).catch(() => {});
      // What did not fit may fit now.
      host.onChange({ type: "reachable" });
    },
    deletedThreads: () => readDeletions(session, records).then(() => session.deleted),
    loadMessages: async (threadId) => messagesIn(await records.read("message", threadId)),
    removeMessage(threadId, message) {
      const refs = filesOf(withRefs(message)).map(({ ref = "" }): Path => ["file", threadId, ref]);
      return records.remove(messagePath(threadId, message), ...refs);
    },
    share: (change) => session.post({ type: "shared", change }),
    database: async () => session,
    issueTicket: async (...args) => (await writeTickets()).issue(...args),
    takeTicket: async (...args) => (await writeTickets()).take(...args),
    holdTurn(threadId) {
      if (threadId === current) markUsed(threadId);
      return turns.hold(threadId);
    },
    isTurnFirst: turns.isFirst,
    stopTurn: async (threadId) => session.post({ type: "stop", threadId }),
    close() {
      closing.abort();
      turns.close();
      session.close();
    },
  };
}

async function sendReceipts({ settings }: StoreHost, threadId: string, interruptIds: string[]): Promise<void> {
  const asThisUser = settings();
  const { request } = await import("../../connection/request.js");
  await request(asThisUser, "/receipts", { json: { threadId, interruptIds } });
}
