import { fromBase64 } from "#core/base64";
import { toCopilotError } from "#core/errors";
import { type Chat, type Engine, publish } from "./chat.js";
import type { ChatActions, ThreadActions } from "./copilot/api.js";
import { fileLoader } from "./files/load-file.js";
import { saveDraft } from "./record.js";
import { retryStorage } from "./storage-errors.js";
import { loadThreads } from "./threads/list.js";
import { deleteThread, openThread, renameThread } from "./threads/open.js";
import { continueReply, edit, recover, regenerate, retry, stop, switchBranch } from "./turn/again.js";
import { answerCall } from "./turn/answer.js";
import { returnQueued, send } from "./turn/send.js";

/** Each action applies to the chat that is open when it is called. */
export function createActions(engine: Engine): ChatActions & ThreadActions {
  function on<Args extends unknown[], Result>(action: (engine: Engine, chat: Chat, ...args: Args) => Result) {
    return (...args: Args): Result => action(engine, engine.current, ...args);
  }

  function change(apply: (chat: Chat) => void): void {
    apply(engine.current);
    saveDraft(engine, engine.current);
    publish(engine, engine.current);
  }

  return {
    // `onClick={send}` passes an event.
    send: (text) => send(engine, engine.current, typeof text === "string" ? text : undefined),
    stop: on(stop),
    retry: on(retry),
    recover: on(recover),
    continueReply: on(continueReply),
    edit: on(edit),
    regenerate: on(regenerate),
    switchBranch: on(switchBranch),
    approve: (call) => answerCall(engine, engine.current, call, "approved"),
    deny: (call, reason) =>
      answerCall(engine, engine.current, call, { denied: typeof reason === "string" ? reason : undefined }),
    respond: (call, result) => answerCall(engine, engine.current, call, { result }),
    setDraft: (draft) => change((chat) => Object.assign(chat, { draft })),
    attach: on(attach),
    detach: (id) =>
      change((chat) =>
        Object.assign(chat, { attachments: chat.attachments.filter((file) => file.id !== id), attachmentErrors: [] }),
      ),
    unqueue: (id) => change((chat) => returnQueued(engine, chat, id)),
    async loadFile(file) {
      const data = file.ref === undefined ? file.data : await fileLoader(engine, engine.current)(file.ref);
      return data === undefined ? undefined : new Blob([fromBase64(data)], { type: file.mediaType });
    },

    loadThreads: (query) => loadThreads(engine, query),
    async loadMoreThreads() {
      const { hasMoreThreads, threadsLoading, threadQuery } = engine.store.getState();
      if (hasMoreThreads && !threadsLoading) await loadThreads(engine, threadQuery, engine.list.cursor);
    },
    newThread: () => openThread(engine, null),
    switchThread: (threadId) => openThread(engine, threadId),
    renameThread: (threadId, title) => renameThread(engine, threadId, title),
    deleteThread: (threadId) => deleteThread(engine, threadId),
    exportThreads: async (threadIds) => (await import("./threads/transfer.js")).exportThreads(engine, threadIds),
    importThreads: async (file) => (await import("./threads/transfer.js")).importThreads(engine, file),
    retryStorage: () => retryStorage(engine),
  };
}

/** Batches are read one after another, since they share the message's limit. */
function attach(engine: Engine, chat: Chat, given: Iterable<File>): Promise<void> {
  const files = [...given];
  if (!chat.attaching) chat.attachmentErrors = [];
  const attaching = Promise.all([import("./files/attach.js"), chat.attaching])
    .then(async ([{ readAttachments }]) => {
      for await (const read of readAttachments(files, engine.options, () => chat.attachments)) {
        if (read instanceof Error) chat.attachmentErrors = [...chat.attachmentErrors, read];
        else chat.attachments = [...chat.attachments, read];
        publish(engine, chat);
      }
    })
    .catch((thrown) => {
      chat.attachmentErrors = [toCopilotError(thrown, "network_error", "The files were not attached: ")];
    })
    .finally(() => {
      if (chat.attaching === attaching) chat.attaching = undefined;
      publish(engine, chat);
    });
  chat.attaching = attaching;
  return attaching;
}
