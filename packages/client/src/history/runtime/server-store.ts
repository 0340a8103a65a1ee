import { CopilotError } from "#core/errors";
import { toBase64 } from "#core/files/base64";
import type { StoredRecord } from "#core/records";
import { describeThread } from "../browser/threads.js";
import { isPageLoadExpected } from "../page-load.js";
import type { LoadedThread, Store, StoreChange, StoreHost, ThreadPage } from "../store.js";
import { openDevice } from "./device.js";
import { createFollower, type Follower } from "./follower.js";
import { createOutbox } from "./outbox.js";
import { backOff, createRoutes, readFailure, threadPath, unlessMissing } from "./routes.js";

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
  const onRest = (threadId: string): Promise<void> => upload(threadId).then(() => host.onChange({ type: "reachable" }));
  const follower = createFollower(routes, { ...host, announce, onDeleted, onRest }, signal);
  let open: string | null = null;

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
    if (change.type === "erased") outbox.forget();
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

  async function loadThread(threadId: string | null): Promise<LoadedThread> {
    const local = await device.use((store) => store.loadThread(threadId).catch(() => NOTHING));
    const saved = threadId === null ? undefined : await follower.load(threadId);
    const { view } = local;
    if (threadId === null) return { ...NOTHING, view };

    const { messages = [], tickets = [] } = saved ?? {};
    // A call that a reload cut short has ended, and other devices should hear how.
    if (view.progress && !local.running && !isPageLoadExpected(view.progress))
      await outbox.add(threadId, view.progress);
    const unsent = (await outbox.list(threadId)).filter(({ id }) => !messages.some((message) => message.id === id));
    const thread = saved?.thread ?? describeThread(threadId, undefined, unsent);
    if (unsent.length) follower.retryLater(threadId);
    return { thread, messages: [...messages, ...unsent], tickets, view, running: follower.isRunning(threadId) };
  }

  /** The person may have gone on elsewhere, and an earlier page may have left messages unsent. */
  async function catchUp(): Promise<void> {
    if (globalThis.document?.hidden) return;
    if (open !== null) follower.pull(open).catch(() => {});
    await routes.user();
    host.onChange({ type: "reachable" });
    await uploadLeftovers();
  }

  async function uploadLeftovers(): Promise<void> {
    const { threads } = await device.use((store) => store.listThreads({}));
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
    if (failures) host.onChange({ type: "reachable" });
    await uploadLeftovers().catch(() => {});
  }

  async function stopRun(threadId: string, stepId?: string): Promise<void> {
    await routes.json(`${threadPath(threadId)}/stop`, { json: { stepId } });
  }

  const onReturn = (): void => void catchUp().catch(() => {});
  globalThis.document?.addEventListener("visibilitychange", onReturn, { signal });
  for (const type of ["focus", "online"]) globalThis.addEventListener?.(type, onReturn, { signal });
  void connect();

  return {
    listThreads: ({ query = "", cursor }) =>
      routes.json<ThreadPage>("/threads", { query: { query, ...(cursor && { cursor }) } }),
    currentThread: () => device.use((store) => store.currentThread().catch(() => null)),
    setCurrentThread(threadId) {
      open = threadId;
      return device.use((store) => store.setCurrentThread(threadId));
    },
    loadThread,
    loadFile,
    async saveThread(thread) {
      await unlessMissing(routes.json(threadPath(thread.id), { method: "PUT", json: { title: thread.title } }));
      share({ type: "thread", threadId: thread.id, thread });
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
    async deleteThread(threadId) {
      await unlessMissing(routes.json(threadPath(threadId), { method: "DELETE" }));
      await outbox.discard(threadId);
      await device.use((store) => store.deleteThread(threadId)).catch(() => {});
    },
    holdTurn: (threadId) => device.use((store) => store.holdTurn(threadId)).catch(() => () => {}),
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
