import { CopilotError } from "#core/errors";
import { toBase64 } from "#core/files/base64";
import type { ThreadInfo } from "#core/messages";
import type { StoredRecord } from "#core/records";
import { createTree } from "#core/thread/tree";
import { type CallRef, isSameCall } from "#core/tools/calls";
import type { ThreadReport } from "#core/wire/protocol";
import { describeThread } from "../browser/threads.js";
import { mayGoOn } from "../page-load.js";
import type { LoadedThread, Store, StoreChange, StoreHost, ThreadPage, ThreadView } from "../store.js";
import { openDevice } from "./device.js";
import { createFollower, type Follower, PAGED } from "./follower.js";
import { createOutbox } from "./outbox.js";
import { backOff, createRoutes, readFailure, threadPath, unlessMissing } from "./routes.js";
import { createThreadChanges } from "./thread-changes.js";

/** Chats on the server, with the device for what is unsent and for the tabs to hear each other. */
export interface ServerStore extends Store, Pick<Follower, "pull" | "pulls" | "takeTicket"> {
  /** Gives the server what it lacks. False if a message must wait for a reply that runs elsewhere. */
  upload(threadId: string): Promise<boolean>;
  whileStreaming: Follower["exclusively"];
  /** Tells the other tabs what the server has told this one. */
  share(change: StoreChange): void;
  /** Stops the server's reply, or cancels the calls of a step that have not begun. */
  stopRun(threadId: string, stepId?: string): Promise<void>;
  /** No request is made from here on. */
  disconnect(): void;
}

const NOTHING: LoadedThread = { messages: [], tickets: [], view: {}, running: false };

export function openServerStore(scope: string, host: StoreHost): ServerStore {
  const closing = new AbortController();
  const { signal } = closing;
  const routes = createRoutes(host, signal);
  // Chats do not depend on the device: where its storage is blocked or full, what it would hold lasts until a reload.
  const device = openDevice(scope, routes.user, { ...host, onChange: hearTab, onError() {} });
  const outbox = createOutbox(routes, device, {
    announce,
    loadFile: (threadId) => (ref) => loadFile(threadId, ref),
    isFree: (threadId) => follower.pull(threadId).then(() => !follower.isBusy(threadId)),
  });
  const changes = createThreadChanges(routes, device, onReachable, signal);
  const follower = createFollower(routes, { ...host, onChange: hearServer, announce, onDeleted, onRest }, signal);
  /** The threads that were deleted on this device. */
  const deleted = new Set<string>();
  /** The titles that are kept. Saving one again only sends what is left, which may be another tab's newer one. */
  const kept = new WeakSet<ThreadInfo>();
  let turns = 0;
  let open: string | null = null;

  function hearServer(change: StoreChange): void {
    const thread = change.type === "thread" && changes.apply(change.thread);
    if (change.type !== "thread") host.onChange(change);
    else if (thread && !deleted.has(thread.id)) host.onChange({ ...change, thread });
  }

  function onReachable(): void {
    host.onChange({ type: "reachable" });
  }

  async function onRest(threadId: string): Promise<void> {
    await sendDenial(threadId);
    await upload(threadId);
    onReachable();
  }

  /** A no runs nothing, so it need not wait for the person as a yes does. A turn delivers it by itself. */
  async function sendDenial(threadId: string): Promise<void> {
    const { view } = await device.use((store) => store.loadThread(threadId)).catch(() => NOTHING);
    const json = denialIn(view);
    if (!json || turns || follower.isRunning(threadId)) return;
    await routes.json(`${threadPath(threadId)}/denials`, { json }).catch((thrown) => {
      if (readFailure(thrown) === "passing") throw thrown;
    });
    await follower.pull(threadId);
  }

  function share(change: StoreChange): void {
    if (change.type === "message") follower.noteSeen(change.threadId, change.message);
    device.use((store) => store.share(change)).catch(() => {});
  }

  function announce(change: StoreChange, here = change): void {
    share(change);
    host.onChange(here);
  }

  function hearTab(change: StoreChange, isShared?: boolean): void {
    if (change.type === "message" && isShared) follower.noteSeen(change.threadId, change.message);
    if (change.type === "erased") for (const held of [outbox, changes]) held.forget();
    if (change.type === "deleted") deleted.add(change.threadId);
    // Without Web Locks, only the server can say that the other tab is at work.
    if (change.type === "tickets" && !globalThis.navigator?.locks) follower.retryLater(change.threadId);
    if (change.type === "running") follower.setTabRunning(change.threadId, change.running);
    else if (change.type === "deleted")
      void outbox.discard(change.threadId).then((unsent) => host.onChange({ ...change, unsent }));
    else if (change.type !== "cleared") host.onChange(change);
  }

  async function onDeleted(threadId: string): Promise<void> {
    host.onChange({ type: "deleted", threadId, unsent: await outbox.discard(threadId) });
    await device.use((store) => store.deleteThread(threadId)).catch(() => {});
  }

  function upload(threadId: string): Promise<boolean> {
    return outbox.upload(threadId).catch(async (error: CopilotError) => {
      if (readFailure(error) === "missing") await onDeleted(threadId);
      else follower.retryLater(threadId);
      throw error;
    });
  }

  async function loadFile(threadId: string, ref: string): Promise<string | undefined> {
    // The device's refs are a message's id and a place, and the server's a hash.
    if (ref.includes("/")) return device.use((store) => store.loadFile(threadId, ref));
    const response = await unlessMissing(routes.fetch(`${threadPath(threadId)}/files/${encodeURIComponent(ref)}`));
    return response && toBase64(await response.arrayBuffer());
  }

  async function loadPage(threadId: string, before: number): Promise<LoadedThread> {
    const query = { ...PAGED, before: `${before}` };
    const { messages, earlier } = await routes.json<ThreadReport>(threadPath(threadId), { query });
    return { ...NOTHING, messages, earlier };
  }

  /** The newest page, and as many more as it takes to show a question on the branch that the person left. */
  async function loadSaved(threadId: string, leafId: string | undefined): ReturnType<Follower["load"]> {
    const saved = await follower.load(threadId);
    if (saved?.earlier === undefined) return saved;
    const tree = createTree(saved.messages);
    const showsQuestion = (): boolean => tree.path(tree.newestLeaf(leafId)?.id).some(({ role }) => role === "user");
    let earlier: number | undefined = saved.earlier;
    while (earlier !== undefined && !showsQuestion()) {
      const page = await loadPage(threadId, earlier);
      page.messages.forEach(tree.put);
      earlier = page.earlier;
    }
    return { ...saved, messages: tree.all(), earlier };
  }

  async function loadThread(threadId: string | null, before?: number): Promise<LoadedThread> {
    if (threadId !== null && before !== undefined) return loadPage(threadId, before);
    const local = await device.use((store) => store.loadThread(threadId).catch(() => NOTHING));
    const { view } = local;
    if (threadId === null) return { ...NOTHING, view };
    const applyChanges = await changes.beforeReading();
    const saved = await loadSaved(threadId, view.leafId);

    const { messages = [], tickets = [], earlier } = saved ?? {};
    // A call that a reload cut short has ended, and other devices should hear how.
    if (view.progress && !local.running && !mayGoOn(view.progress)) await outbox.add(threadId, view.progress);
    const unsent = (await outbox.list(threadId)).filter(({ id }) => !messages.some((message) => message.id === id));
    const found = saved?.thread ?? describeThread(threadId, undefined, unsent);
    const thread = found && applyChanges(found);
    if (!thread) return { ...NOTHING, view };
    const denial = denialIn(view);
    if (unsent.length || (denial && tickets.some((one) => isSameCall(one, denial)))) follower.retryLater(threadId);
    const running = follower.isRunning(threadId);
    return { thread, messages: [...messages, ...unsent], earlier, tickets, view, running };
  }

  /** The person may have gone on elsewhere, and an earlier page may have left messages unsent. */
  async function catchUp(): Promise<void> {
    if (globalThis.document?.hidden) return;
    if (open !== null) follower.pull(open).catch(() => {});
    await routes.user();
    onReachable();
    await uploadLeftovers();
  }

  async function uploadLeftovers(): Promise<void> {
    void changes.sendLeftovers();
    const { threads } = await device.use((store) => store.listThreads({ all: true }));
    for (const { id } of threads) follower.retryLater(id);
  }

  /** Everything waits on knowing the user, so that is asked until the server answers. */
  async function connect(failures = 0): Promise<void> {
    try {
      await routes.user();
    } catch (thrown) {
      if (!signal.aborted && readFailure(thrown) === "passing")
        void backOff(failures).then(() => connect(failures + 1));
      return;
    }
    if (failures) onReachable();
    await uploadLeftovers().catch(() => {});
  }

  async function stopRun(threadId: string, stepId?: string): Promise<void> {
    await routes.json(`${threadPath(threadId)}/stop`, { json: { stepId } });
  }

  /** From here on the thread is gone on this device, whenever the server hears of it. */
  async function beginDeletion(threadId: string): Promise<void> {
    const keeping = changes.keep(threadId, { deleted: true });
    if (!deleted.has(threadId)) {
      deleted.add(threadId);
      device.use((store) => store.deleteThread(threadId)).catch(() => {});
      void outbox.discard(threadId);
    }
    await keeping;
  }

  const onReturn = (): void => void catchUp().catch(() => {});
  globalThis.document?.addEventListener("visibilitychange", onReturn, { signal });
  for (const type of ["focus", "online"]) globalThis.addEventListener?.(type, onReturn, { signal });
  void connect();

  return {
    async listThreads({ query = "", cursor }) {
      const applyChanges = await changes.beforeReading();
      const page = await routes.json<ThreadPage>("/threads", { query: { query, ...(cursor && { cursor }) } });
      return { ...page, threads: page.threads.flatMap((thread) => applyChanges(thread) ?? []) };
    },
    currentThread: () => device.use((store) => store.currentThread().catch(() => null)),
    setCurrentThread(threadId) {
      open = threadId;
      return device.use((store) => store.setCurrentThread(threadId));
    },
    loadThread,
    loadFile,
    async saveThread(thread) {
      if (!kept.has(thread)) {
        kept.add(thread);
        await changes.keep(thread.id, { title: thread.title });
        share({ type: "thread", threadId: thread.id, thread });
      }
      await changes.send(thread.id).catch((thrown) => {
        if (readFailure(thrown) === "rejected") kept.delete(thread);
        throw thrown;
      });
    },
    async saveMessage(threadId, message) {
      await outbox.add(threadId, message);
      await upload(threadId);
      // The server's copy has been announced.
      return message;
    },
    async saveView(threadId, view) {
      const isKept = await device.save(`${Object.keys(view)} ${threadId}`, view.draft, (store) =>
        store.saveView(threadId, view),
      );
      if (view.progress && !isKept)
        throw new CopilotError("storage_failed", "This browser's storage is full or blocked.");
    },
    database: () => device.use((store) => store.database()),
    records: {
      list: async () => (await routes.json<{ records: StoredRecord[] }>("/records")).records,
      save: ({ kind, id, value }) => routes.json(recordPath(kind, id), { method: "PUT", json: { value } }),
      remove: (kind, id) => routes.json(recordPath(kind, id), { method: "DELETE" }),
    },
    stash: device.stash,
    takeStash: device.takeStash,
    beginDeletion,
    async deleteThread(threadId) {
      await beginDeletion(threadId);
      await changes.send(threadId);
    },
    async holdTurn(threadId) {
      turns++;
      const release = await device.use((store) => store.holdTurn(threadId)).catch(() => undefined);
      return () => {
        turns--;
        release?.();
      };
    },
    async isTurnFirst(threadId) {
      const isFirstHere = await device.use((store) => store.isTurnFirst(threadId)).catch(() => true);
      return isFirstHere && !follower.isBusy(threadId);
    },
    async stopTurn(threadId) {
      await device.use((store) => store.stopTurn(threadId));
      if (follower.isBusy(threadId)) await stopRun(threadId);
    },
    close() {
      closing.abort();
      device.close();
    },
    upload,
    pull: follower.pull,
    pulls: follower.pulls,
    takeTicket: follower.takeTicket,
    whileStreaming: follower.exclusively,
    share,
    stopRun,
    disconnect: () => closing.abort(),
  };
}

function recordPath(kind: string, id: string): string {
  return `/records/${encodeURIComponent(kind)}/${encodeURIComponent(id)}`;
}

function denialIn({ answer }: ThreadView): (CallRef & { reason?: string }) | undefined {
  if (!answer) return undefined;
  const { given, ...call } = answer;
  return "approved" in given && !given.approved ? { ...call, reason: given.reason } : undefined;
}
