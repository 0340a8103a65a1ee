import { filesOf } from "#core/files";
import type { Message, ThreadInfo } from "#core/messages";
import { isNode } from "#core/tree";
import { type Chat, type Engine, publish } from "./chat.js";
import type { ThreadView } from "./history/history.js";
import { showThread } from "./threads/list.js";
import type { ChatNotes } from "./tools/client-tool.js";

// A branch is derived by a walk of the whole thread. These two spare it for what happens all the time: a message is
// added at the end, and the last step changes 20 times a second.

export function setLeaf(chat: Chat, leafId: string | null): void {
  if (chat.leafId === leafId) return;
  const { branch, tree } = chat;
  const leaf = tree.get(leafId ?? "");
  const follows = leaf && isNode(leaf) && leaf.parentId === chat.leafId && tree.siblings(leaf).length === 1;
  chat.branch =
    branch && follows && !tree.results(leaf.id).length
      ? { ...branch, messages: branch.messages.concat(leaf) }
      : undefined;
  chat.leafId = leafId;
}

/** Puts a message into a chat, in memory only. */
export function putMessage(engine: Engine, chat: Chat, message: Message): void {
  const previous = chat.tree.get(message.id);
  const { branch, thread } = chat;
  chat.tree.put(message);
  if (branch && isNode(message) && branch.messages.at(-1) === previous && previous?.parentId === message.parentId) {
    chat.branch = { ...branch, messages: branch.messages.slice(0, -1).concat(message) };
  } else if (previous || !isNode(message) || message.parentId !== chat.leafId) {
    chat.branch = undefined;
  }
  if (thread && message.createdAt > thread.updatedAt)
    putThread(engine, chat, { ...thread, updatedAt: message.createdAt });
}

export function putThread(engine: Engine, chat: Chat, thread: ThreadInfo): void {
  chat.thread = thread;
  if (!chat.gone) showThread(engine, thread);
}

export function saveMessage(engine: Engine, chat: Chat, message: Message, when?: "soon"): void {
  putMessage(engine, chat, message);
  async function write(): Promise<void> {
    // The server would put it after its newest message instead, and the one before it would become another branch.
    const parent = message.parentId && chat.tree.get(message.parentId);
    if (engine.history.owner === "server" && parent && engine.saver.isDirty(chat.id, messageRecord(parent))) {
      throw engine.saver.error();
    }
    const stored = await engine.history.saveMessage(chat.id, message);
    // From here on the bytes live in storage, so memory does not grow with the number of screenshots.
    if ((filesOf(message).length || engine.history.owner === "server") && chat.tree.get(message.id) === message) {
      putMessage(engine, chat, stored);
      publish(engine, chat);
    }
  }
  if (!chat.gone) engine.saver.save(chat.id, messageRecord(message), write, when);
}

export function messageRecord({ id }: Message): string {
  return `message ${id}`;
}

export function saveThread(engine: Engine, chat: Chat, thread: ThreadInfo): void {
  putThread(engine, chat, thread);
  if (!chat.gone) engine.saver.save(chat.id, "thread", () => engine.history.saveThread(thread));
}

export function saveView<Field extends keyof ThreadView>(
  engine: Engine,
  chat: Chat,
  field: Field,
  value: ThreadView[Field],
): void {
  if (chat.view[field] === value || chat.gone) return;
  chat.view = { ...chat.view, [field]: value };
  const threadId = chat.thread ? chat.id : null;
  const write = (): Promise<void> => engine.history.saveView(threadId, { [field]: value });
  engine.saver.save(chat.id, `view ${field} ${threadId}`, write, "soon");
}

/** Queued messages are saved with the draft, so a reload puts them back in the text box. */
export function saveDraft(engine: Engine, chat: Chat): void {
  if (chat.loading) return;
  saveView(engine, chat, "draft", joinTexts([...chat.queue.map(({ text }) => text), chat.draft]) || undefined);
}

export function joinTexts(texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}

export function rememberCurrent(engine: Engine): void {
  const { thread } = engine.current;
  // Only a convenience: if it fails, so does the save that raises the alert.
  engine.history.setCurrentThread(thread?.id ?? null).catch(() => {});
}

export function notesOf(engine: Engine, chat: () => Chat): ChatNotes {
  return {
    get: (name) => chat().view.notes?.[name],
    set: (name, value) => saveView(engine, chat(), "notes", { ...chat().view.notes, [name]: value }),
  };
}
