import type { ThreadInfo, UserMessage } from "#core/messages";
import { type Chat, createChat } from "../chat/chat.js";
import type { Engine } from "../chat/engine.js";
import type { StorageAlert } from "../history/storage-alert.js";
import type { StoreChange, ThreadChange } from "../history/store.js";
import { permissionStore, setPermissions } from "../tools/permission-store.js";
import { createThreadList, type ThreadList } from "./list.js";
import type { CopilotState } from "./state.js";

/** The chats in memory, of which one is on screen. */
export interface Chats {
  readonly current: Chat;
  readonly list: ThreadList;
  all(): Chat[];
  /** A thread's chat, without opening it. `isNew` spares the read for a thread that is known not to exist. */
  get(threadId: string, isNew?: boolean): Promise<Chat>;
  /** Lets go of every chat that storage can bring back as it is. */
  release(): void;
  /** Opens the thread that was last in use, or reads the open one again. */
  restore(): Promise<void>;
  /** Null is the new chat. */
  open(threadId: string | null): Promise<void>;
  /** Adds older messages to the open chat's branch: some, or with `all` every one. */
  loadEarlier(all: boolean): Promise<void>;
  rename(threadId: string, title: string): Promise<void>;
  delete(threadId: string): Promise<void>;
  hear(change: StoreChange): void;
}

export function createChats(
  engine: Engine,
  alert: StorageAlert,
  publish: (state: Partial<CopilotState>) => void,
): Chats {
  const held = new Set<Chat>();
  const listed = new WeakMap<Chat, ThreadInfo>();
  const list = createThreadList(
    engine,
    alert,
    () => [...held].flatMap(({ conversation }) => conversation.thread ?? []),
    publish,
  );
  /** Present until storage has said which thread to open. It holds the one that the host asked for meanwhile. */
  let start: { threadId?: string | null } | undefined = engine.options.storage && {};
  let current = hold(createChat(engine, onChange));
  if (!start) current.markLoaded();

  function hold(chat: Chat): Chat {
    held.add(chat);
    return chat;
  }

  function find(threadId: string): Chat | undefined {
    return [...held].find(({ conversation }) => conversation.id === threadId);
  }

  function onChange(chat: Chat): void {
    const { thread, gone, loading } = chat.conversation;
    if (chat === current) publish(chat.snapshot());
    if (!thread || gone || !held.has(chat) || listed.get(chat) === thread) return;
    if (chat === current && !loading && !listed.has(chat)) rememberCurrent();
    listed.set(chat, thread);
    list.show(thread);
  }

  function rememberCurrent(): void {
    // Only a convenience: if it fails, so does the save that raises the alert.
    engine.store.setCurrentThread(current.conversation.thread?.id ?? null).catch(() => {});
  }

  function show(chat: Chat): void {
    current = hold(chat);
    publish(chat.snapshot());
  }

  /** Fills a chat that is shown as loading. */
  async function load(chat: Chat, which: () => Promise<string | null>, retry: () => Promise<void>): Promise<void> {
    const { conversation } = chat;
    const { store } = engine;
    const isStale = (): boolean => engine.store !== store || !engine.connected || conversation.gone;

    async function read(): Promise<void> {
      const threadId = await which();
      if (isStale()) return;
      if (threadId !== null) {
        conversation.reset(threadId);
        await conversation.read();
        if (conversation.thread || isStale()) return;
        conversation.reset();
      }
      await conversation.read(null);
    }

    const loaded = await alert.guard("open", read, retry);
    if (isStale()) return;
    if (!loaded) await becomeNewChat(chat);
    if (isStale()) return;
    if (!conversation.thread) listed.delete(chat);
    if (loaded && chat === current) rememberCurrent();
    chat.markLoaded();
    chat.composer.restore((store.takeStash?.() ?? []).map((text) => ({ text, files: [] })));
  }

  /** A failed load is not an empty thread. The person goes on in the new chat, whose saved draft must not be lost. */
  async function becomeNewChat({ conversation }: Chat): Promise<void> {
    conversation.reset();
    await Promise.all([...held].filter(isNewChat).map((other) => other.conversation.flush()));
    await conversation.read(null).catch(() => {});
  }

  async function restore(): Promise<void> {
    const { store } = engine;
    const asked = start;
    async function which(): Promise<string | null> {
      const last = await store.currentThread().finally(() => {
        if (engine.store === store && engine.connected) start = undefined;
      });
      return asked?.threadId === undefined ? last : asked.threadId;
    }
    async function retry(): Promise<void> {
      const threadId = await which().catch(() => undefined);
      if (threadId !== undefined) await openAgain(threadId);
    }
    if (current.conversation.loading) return load(current, which, retry);

    // StrictMode connects, disposes and connects at once. A turn begun between the first two would be stopped.
    await Promise.resolve();
    const { conversation, turn } = current;
    if (conversation.thread) await alert.guard("open", () => conversation.read(), restore);
    turn.sendQueued(true);
  }

  /** Retries a failed load, once that has ended. A chat that the person has begun since then stays on screen. */
  async function openAgain(threadId: string | null): Promise<void> {
    const { conversation } = current;
    await conversation.when(() => !conversation.loading);
    await open(current.conversation.thread?.id ?? threadId, true);
  }

  async function open(threadId: string | null, isRetry = false): Promise<void> {
    if (start) {
      start.threadId = threadId;
      const { conversation } = current;
      return conversation.when(() => !conversation.loading);
    }
    const retry = (): Promise<void> => openAgain(threadId);
    const known = threadId === null ? [...held].find(isNewChat) : find(threadId);
    const chat = known ?? createChat(engine, onChange, threadId ?? undefined);
    // The person did not ask to leave, so what they were writing comes along.
    if (isRetry && chat !== current && isNewChat(current)) chat.composer.restore([current.composer.takeDraft()]);
    show(chat);
    // A saved thread is remembered only once it has opened.
    if (known || threadId === null) rememberCurrent();
    if (!known) await load(chat, async () => threadId, retry);
    // A chat in memory is up to date, and a read would take its own turn for another's. A load lowers the alert itself.
    else if (isRetry && !chat.conversation.loading) alert.clear("open");
    release();
  }

  async function get(threadId: string, isNew = false): Promise<Chat> {
    const known = find(threadId);
    if (known && !known.conversation.loading) return known;
    const chat = createChat(engine, onChange, threadId);
    if (!isNew) await chat.conversation.read();
    const meanwhile = find(threadId);
    if (meanwhile && !meanwhile.conversation.loading) return meanwhile;
    chat.markLoaded();
    return (chat.conversation.thread || isNew) && !meanwhile ? hold(chat) : chat;
  }

  function release(): void {
    for (const chat of held) if (chat !== current && !chat.isNeeded()) held.delete(chat);
  }

  async function loadEarlier(all: boolean): Promise<void> {
    const { conversation } = current;
    const first = (): unknown => conversation.branch.messages[0]?.id;
    const was = first();
    await alert.guard(
      "earlier",
      () => conversation.readEarlier(() => !all && first() !== was),
      () => loadEarlier(all),
    );
  }

  async function rename(threadId: string, given: string): Promise<void> {
    const title = given.trim().slice(0, 200);
    async function save(): Promise<void> {
      // The write begins before anything is awaited, so that a reload cannot come first.
      const known = find(threadId)?.conversation;
      const thread = known?.thread ?? list.get(threadId) ?? (await get(threadId)).conversation.thread;
      if (!thread || !title) return;
      const renamed = { ...thread, title };
      if (known) known.saveThread(renamed);
      else engine.saver.save(threadId, "thread", () => engine.store.saveThread(renamed));
      hear({ type: "thread", threadId, thread: renamed });
      await engine.saver.flush(threadId);
    }
    await alert.guard(`rename ${threadId}`, save, () => rename(threadId, given));
  }

  async function remove(threadId: string): Promise<void> {
    engine.store.beginDeletion?.(threadId);
    const opening = forget(threadId);
    // A write that has begun must end first, or it could outlive the deletion.
    await engine.saver.flush(threadId);
    await alert.guard(
      `delete ${threadId}`,
      () => engine.store.deleteThread(threadId),
      () => remove(threadId),
    );
    await opening;
  }

  /** Drops a thread from memory and from the screen. */
  async function forget(threadId: string): Promise<void> {
    const chat = find(threadId);
    engine.saver.discard(threadId);
    engine.originals.delete(threadId);
    list.hide(threadId);
    if (!chat) return;
    held.delete(chat);
    chat.drop();
    if (chat === current) await open(null);
  }

  /** What the person was writing in a chat that was deleted elsewhere moves to the one that they see next. */
  async function rescue(threadId: string, unsent: UserMessage[] = []): Promise<void> {
    const chat = find(threadId);
    await forget(threadId);
    const draft = chat?.composer.takeDraft() ?? { text: "", files: [] };
    if (!draft.text && !draft.files.length && !unsent.length) return;
    current.composer.restore([draft]);
    current.handBack(unsent);
    current.turn.warn({
      code: "thread_deleted",
      message: "That chat was deleted. What you wrote there is in the box.",
    });
  }

  function forgetEverything(): void {
    for (const chat of held) chat.drop();
    held.clear();
    start = undefined;
    setPermissions({ owner: permissionStore.getState().owner });
    engine.originals.clear();
    alert.clear();
    list.clear();
    show(createChat(engine, onChange));
    current.markLoaded();
    engine.emit({ type: "erased", threadId: current.conversation.id });
  }

  function saveAgain(): void {
    for (const { conversation } of held) if (!conversation.loading) conversation.saveAll();
    rememberCurrent();
  }

  function hearOfClosedThread(change: ThreadChange): void {
    const thread = list.get(change.threadId);
    if (change.type === "thread") list.show(change.thread);
    if (change.type === "message" && thread && thread.updatedAt < change.message.createdAt) {
      list.show({ ...thread, updatedAt: change.message.createdAt });
    }
    // Nothing that the person wrote may vanish, so it goes to the box that they see.
    if (change.type === "refused" && change.error) {
      current.handBack([change.message]);
      engine.report(change.error);
    }
  }

  function hear(change: StoreChange): void {
    if (change.type === "erased") forgetEverything();
    else if (change.type === "cleared") saveAgain();
    else if (change.type === "reachable") void alert.retry();
    else if (change.type === "deleted") void rescue(change.threadId, change.unsent);
    else (find(change.threadId)?.hear ?? hearOfClosedThread)(change);
  }

  return {
    get current() {
      return current;
    },
    list,
    all: () => [...held],
    get,
    release,
    restore,
    open: (threadId) => open(threadId),
    loadEarlier,
    rename,
    delete: remove,
    hear,
  };
}

export function isNewChat({ conversation }: Chat): boolean {
  return !conversation.thread && !conversation.loading;
}
