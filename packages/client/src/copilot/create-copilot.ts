import { createStore } from "zustand/vanilla";
import { CopilotError } from "#core/errors";
import { declareTool } from "#core/tool";
import { createActions } from "../actions.js";
import { request } from "../backend/request.js";
import { createChat, type Engine, publish, report, whenIdle } from "../chat.js";
import { memoryHistory } from "../history/memory.js";
import { createSaver } from "../history/saver.js";
import { notesOf } from "../record.js";
import { snapshotOf } from "../snapshot.js";
import { guarded, showStorageError } from "../storage-errors.js";
import { applyChange } from "../threads/changes.js";
import { loadThreads } from "../threads/list.js";
import { refresh } from "../threads/load.js";
import { restore } from "../threads/open.js";
import { createRegistry } from "../tools/registry.js";
import { sendQueued } from "../turn/send.js";
import type { Copilot } from "./api.js";
import type { CopilotOptions } from "./options.js";
import type { CopilotState } from "./state.js";

/** The engine, without React. It opens its storage at once. */
export function createCopilot(options: CopilotOptions): Copilot {
  const { copilot, connect } = prepareCopilot(options);
  connect();
  return copilot;
}

export interface PreparedCopilot {
  copilot: Copilot;
  /** What a framework binding keeps up to date. */
  binding: Pick<Engine, "options" | "settle">;
  /** Opens storage. It can be called again after `dispose`. */
  connect(): void;
}

/** Makes an engine without touching anything, so that it is safe during render and on a server. */
export function prepareCopilot(options: CopilotOptions): PreparedCopilot {
  if (typeof options.runtimeUrl !== "string" || !options.runtimeUrl) {
    throw new CopilotError("invalid_usage", 'Pass `runtimeUrl`, such as "/api/copilot".');
  }
  const { storage } = options;
  const first = { ...createChat(options), loading: storage !== undefined };
  const store = createStore<CopilotState>(() => ({
    ...snapshotOf(first),
    threads: [],
    threadQuery: "",
    threadsLoading: false,
    hasMoreThreads: false,
    storageError: undefined,
  }));
  const engine: Engine = {
    options,
    store,
    history: memoryHistory(),
    connected: false,
    saver: createSaver(() => showStorageError(engine)),
    failures: new Map(),
    chats: new Map([[first.id, first]]),
    current: first,
    tools: createRegistry(),
    contexts: new Set(),
    grants: new Set(),
    list: { request: 0 },
    start: storage && {},
    settle: async () => {},
  };
  const flush = (): void => void engine.saver.flush();
  const { rush } = engine.saver;

  function connect(): void {
    if (engine.connected) return;
    engine.connected = true;
    if (storage) {
      const history = storage.open({
        request: (path, init) => request(engine.options, path, init),
        onChange: (change) => engine.history === history && applyChange(engine, change),
        onError: onStorageError,
      });
      engine.history = history;
    }
    // A phone may end a hidden page without `pagehide`.
    globalThis.addEventListener?.("pagehide", rush);
    globalThis.addEventListener?.("visibilitychange", flush, true);
    if (store.getState().threadsLoading) void loadThreads(engine, store.getState().threadQuery);
    void (engine.current.loading ? restore(engine) : catchUp());
  }

  /** A load that went on without part of the history keeps the alert up until Retry reads the rest. */
  function onStorageError(error: CopilotError): void {
    async function retry(): Promise<void> {
      engine.failures.delete("part");
      await Promise.all([catchUp(), loadThreads(engine, store.getState().threadQuery)]);
    }
    if (error.code === "storage_failed") engine.failures.set("part", { error, retry });
    else report(engine, error);
    showStorageError(engine);
  }

  async function catchUp(): Promise<void> {
    // StrictMode connects, disposes and connects at once. A turn begun between the first two would be stopped.
    await Promise.resolve();
    const chat = engine.current;
    if (chat.thread) await guarded(engine, "open", () => refresh(engine, chat), catchUp);
    sendQueued(engine, chat, true);
    publish(engine, chat);
  }

  function dispose(): void {
    if (!engine.connected) return;
    const { history, chats, saver } = engine;
    const running = [...chats.values()].filter((chat) => chat.turn);
    engine.connected = false;
    globalThis.removeEventListener?.("pagehide", rush);
    globalThis.removeEventListener?.("visibilitychange", flush, true);
    for (const chat of running) chat.turn?.abort();
    // The server knows the user by cookie or header, which may by now be the next user's.
    if (history.owner === "server") history.close();
    else
      void Promise.all(running.map(whenIdle))
        .then(() => saver.flush())
        .then(() => history.close());
  }

  const copilot: Copilot = {
    ...createActions(engine),
    store,
    tools: engine.tools,
    notes: notesOf(engine, () => engine.current),
    reportError: (error) => report(engine, error),
    registerTool(name, definition) {
      declareTool(name, definition);
      return engine.tools.add(name, definition).remove;
    },
    addContext(source) {
      engine.contexts.add(source);
      return () => void engine.contexts.delete(source);
    },
    dispose,
  };
  return { copilot, binding: engine, connect };
}
