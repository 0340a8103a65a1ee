import { createStore } from "zustand/vanilla";
import { CopilotError, toCopilotError } from "#core/errors";
import { fromBase64 } from "#core/files/base64";
import type { ContextChange } from "#core/messages";
import { withoutOmission } from "#core/projection/left-out";
import { declareTool } from "#core/tools/tool";
import type { Engine } from "../chat/engine.js";
import { loadTurnCode } from "../chat/load-turn-code.js";
import { notesOf } from "../conversation/notes.js";
import type { CopilotEvent, CopilotListener } from "../events/copilot-event.js";
import { loadFileCode } from "../files/load-file-code.js";
import { memoryStore } from "../history/memory.js";
import { createStorageAlert } from "../history/storage-alert.js";
import { localHistory } from "../storage/local-history.js";
import { createChats, isNewChat } from "../threads/chats.js";
import { EMPTY_LIST } from "../threads/list.js";
import type { CopilotState } from "../threads/state.js";
import { type ContextSource, createAppContext } from "../tools/app-context.js";
import type { Withholding } from "../tools/client-tool.js";
import { createRegistry } from "../tools/registry.js";
import type { Copilot, CopilotOptions } from "./api.js";

/** The engine, without React. It opens its storage at once. */
export function createCopilot(options: CopilotOptions): Copilot {
  const { copilot, connect } = prepareCopilot(options, [], false);
  connect();
  return copilot;
}

export interface PreparedCopilot {
  copilot: Copilot;
  /** What a framework binding keeps up to date. */
  binding: { options: CopilotOptions; settle: () => Promise<void> };
  /** Opens storage. It can be called again after `dispose`. */
  connect(): void;
}

/**
 * Makes an engine without touching anything, so that it is safe during render and on a server. `dropsRepeats` is for
 * StrictMode, which runs an effect twice in one go.
 */
export function prepareCopilot(
  options: CopilotOptions,
  withholdings: Withholding[] = [],
  dropsRepeats = true,
): PreparedCopilot {
  if (typeof options.runtimeUrl !== "string" || !options.runtimeUrl) {
    throw new CopilotError("invalid_usage", 'Pass `runtimeUrl`, such as "/api/copilot".');
  }
  const { storage } = options;
  const binding = { options, settle: async (): Promise<void> => {} };
  let history = localHistory(memoryStore());
  const listeners = new Set<CopilotListener>();
  let connected = false;
  let publish = (_: Partial<CopilotState>): void => {};

  function report(error: CopilotError): void {
    // In a task of its own, so that a handler that throws cannot break off a turn.
    queueMicrotask(() => (binding.options.onError ?? console.error)(error));
  }

  function emit(event: CopilotEvent): void {
    for (const listener of [binding.options.onEvent, ...listeners]) {
      Promise.resolve(event)
        .then(listener)
        .catch((thrown) => report(toCopilotError(thrown, "invalid_usage", "onEvent threw: ")));
    }
  }

  const alert = createStorageAlert(
    () => connected && history,
    (storageError, isNews, openFailed) => {
      publish({ storageError, openFailed });
      if (storageError && isNews) report(storageError);
    },
  );
  const { saver } = alert;
  const engine: Engine = {
    get options() {
      return binding.options;
    },
    get store() {
      return history.store;
    },
    get backend() {
      return history.backend;
    },
    get connected() {
      return connected;
    },
    saver,
    tools: createRegistry(),
    withholdings: new Set(withholdings),
    appContext: createAppContext(report),
    originals: new Map(),
    settle: () => binding.settle(),
    report,
    emit,
    onEvent(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
  const chats = createChats(engine, alert, (change) => publish(change));
  const store = createStore<CopilotState>(() => ({
    ...chats.current.snapshot(),
    ...EMPTY_LIST,
    storageError: undefined,
    openFailed: false,
    canImport: storage?.canImport ?? true,
    importProgress: undefined,
  }));
  publish = (change) => {
    const state = store.getState();
    if (Object.entries(change).some(([key, value]) => state[key as keyof CopilotState] !== value))
      store.setState(change);
  };
  const flush = (): void => void saver.flush();

  function tellOfDeletion(threadId?: string): void {
    loadTurnCode()
      .then((code) => code.tellOfDeletion(binding.options, threadId))
      .catch(() => {});
  }

  function connect(): void {
    if (connected) return;
    connected = true;
    if (storage) {
      const opened = storage.open({
        settings: () => binding.options,
        // Also while closing: an engine that missed an erase would write its draft back.
        onChange(change) {
          if (history === opened) chats.hear(change);
          if (change.type === "erased") tellOfDeletion();
        },
        onError: (error) => (error.code === "storage_failed" ? alert.raise("part", error, readAgain) : report(error)),
      });
      history = opened;
    }
    // A phone may end a hidden page without `pagehide`.
    globalThis.addEventListener?.("pagehide", saver.saveBeforeClosing);
    globalThis.addEventListener?.("visibilitychange", flush, true);
    if (store.getState().threadsLoading) void chats.list.load();
    void chats.restore();
    // Before it is needed, since the person may be offline by then.
    setTimeout(() => loadTurnCode().catch(() => {}));
    // A browser test's way to the engine, also in a production build.
    (globalThis as Record<symbol, (copilot: Copilot) => void>)[Symbol.for("sightline.connected")]?.(copilot);
  }

  /** A load that went on without part of the history keeps the alert up until Retry reads the rest. */
  async function readAgain(): Promise<void> {
    alert.clear("part");
    await Promise.all([chats.restore(), chats.list.load()]);
  }

  function dispose(): void {
    if (!connected) return;
    connected = false;
    const closing = history;
    globalThis.removeEventListener?.("pagehide", saver.saveBeforeClosing);
    globalThis.removeEventListener?.("visibilitychange", flush, true);
    closing.backend.leave?.();
    void Promise.all(chats.all().map(({ turn }) => turn.abort()))
      .then(() => saver.flush())
      .then(() => closing.store.close());
  }

  // Each action applies to the chat that is open when it is called. `onClick={send}` passes an event.
  const ifText = (given: unknown): string | undefined => (typeof given === "string" ? given : undefined);
  const transfer = (): Promise<typeof import("../threads/transfer.js")> => import("../threads/transfer.js");
  const forOneMessage = (sources: readonly ContextSource[]): ContextChange[] =>
    engine.appContext.read(sources).map((entry) => ({ ...entry, once: true }));
  const justSent = new Map<string, Promise<void>>();
  const copilot: Copilot = {
    send(given, extras = {}) {
      const text = ifText(given);
      const files = extras.files && [...extras.files];
      const context = forOneMessage(extras.context ?? []);
      const submit = (): Promise<void> => chats.current.composer.submit(text, { files, context });
      if (!dropsRepeats || text === undefined) return submit();
      const key = JSON.stringify([text, context, files?.map(({ name, size }) => [name, size])]);
      const sending = justSent.get(key) ?? submit();
      justSent.set(key, sending);
      queueMicrotask(() => justSent.delete(key));
      return sending;
    },
    stop: () => chats.current.stop(),
    retry: () => chats.current.turn.retry(),
    recover: (text) => chats.current.turn.recover(ifText(text) ?? "Continue."),
    continueReply: () => chats.current.turn.continueReply(),
    edit: (messageId, text) => chats.current.turn.edit(messageId, text),
    regenerate: (messageId) => chats.current.turn.regenerate(messageId),
    restoreOmitted(what) {
      const { conversation } = chats.current;
      conversation.setView("omit", withoutOmission(conversation.view.omit, what));
    },
    switchBranch: (messageId) => chats.current.switchBranch(messageId),
    loadEarlier: (options) => chats.loadEarlier(options?.all === true),
    approve: (call) => chats.current.turn.answer(call, { approved: true }),
    deny: (call, reason) => chats.current.turn.answer(call, { approved: false, reason: ifText(reason) }),
    respond: (call, result) => chats.current.turn.answer(call, { result }),
    runTool(...call) {
      const chat = chats.current;
      return import("../chat/run-tool.js").then(({ runTool }) => runTool(engine, chat, ...call));
    },
    setDraft: (draft) => chats.current.composer.setDraft(draft),
    holdDraft() {
      const began = chats.current;
      return async (edit) => {
        // The chat may have been let go since, and opened again.
        const { gone, thread } = began.conversation;
        const newChat = chats.all().find(isNewChat);
        const { composer } = gone ? began : thread ? await chats.get(thread.id) : (newChat ?? began);
        composer.setDraft(edit(composer.state.draft));
      };
    },
    addDraftContext: (source) => chats.current.composer.addContext(forOneMessage([source])),
    removeDraftContext: (entry) => chats.current.composer.removeContext(entry),
    attach: (files) => chats.current.composer.attach(files),
    detach: (id) => chats.current.composer.detach(id),
    unqueue: (id) => chats.current.composer.unqueue(id),
    async loadFile(file) {
      const data = file.ref === undefined ? file.data : await chats.current.conversation.loadFile(file.ref);
      if (data === undefined) return;
      const decode = data.length > 4e6 ? (await loadFileCode()).fromBase64InSlices : fromBase64;
      return new Blob([await decode(data)], { type: file.mediaType });
    },

    loadThreads: (query = "") => chats.list.load(query),
    loadMoreThreads: chats.list.loadMore,
    newThread: () => chats.open(null),
    switchThread: chats.open,
    renameThread: chats.rename,
    deleteThread: (threadId) => chats.delete(threadId).then(() => tellOfDeletion(threadId)),
    exportThreads: async (ids) => (await transfer()).exportThreads(engine, chats, ids, !!store.getState().storageError),
    importThreads: async (file) =>
      (await transfer()).importThreads(engine, chats, file, (importProgress) => publish({ importProgress })),
    retryStorage: alert.retry,

    store,
    tools: engine.tools,
    notes: notesOf(() => chats.current.conversation),
    openRecords: async (...args) => (await import("../history/records.js")).openRecords(engine.store, ...args),
    async request(...args) {
      const { request } = await loadTurnCode();
      // The cookies may by now be the next user's.
      if (!connected) throw new CopilotError("invalid_usage", "The chat is closed.");
      return request(binding.options, ...args);
    },
    runtimeInfo: async () => (await loadTurnCode()).runtimeInfo(binding.options),
    reportError: report,
    registerTool(name, definition) {
      declareTool(name, definition);
      engine.withholdings.add(definition.withholding);
      return engine.tools.add(name, definition).remove;
    },
    addContext: engine.appContext.add,
    readContext: engine.appContext.read,
    onEvent: engine.onEvent,
    dispose,
  };
  return { copilot, binding, connect };
}
