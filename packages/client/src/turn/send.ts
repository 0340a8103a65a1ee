import { newId, timeAfter } from "#core/ids";
import { type FilePart, titleOf, type UserMessage, type UserPart } from "#core/messages";
import { createTree } from "#core/tree";
import { type Chat, type Engine, isBusy, publish, whenIdle } from "../chat.js";
import { joinTexts, rememberCurrent, saveDraft, saveMessage, saveThread, saveView, setLeaf } from "../record.js";
import { isWaiting, leafOf } from "../snapshot.js";
import { passOver } from "./answer.js";
import { contextChange } from "./context.js";
import { converse, holdTurn } from "./turn.js";

export async function send(engine: Engine, chat: Chat, text?: string): Promise<void> {
  const fromDraft = text === undefined;
  // Enter right after a paste must not leave the picture behind.
  if (fromDraft && chat.attaching) {
    await chat.attaching;
    if (chat.attachmentErrors.length) return;
  }
  const message = { id: newId(), text: (text ?? chat.draft).trim(), files: fromDraft ? chat.attachments : [] };
  if (!message.text && !message.files.length) return;
  if (fromDraft) Object.assign(chat, { draft: "", attachments: [], attachmentErrors: [] });
  chat.queue = [...chat.queue, message];
  sendQueued(engine, chat, true);
  saveDraft(engine, chat);
  publish(engine, chat);
  await whenIdle(chat);
}

/** Starts a turn for the next queued message. Only one that was just sent may pass over a pending approval. */
export function sendQueued(engine: Engine, chat: Chat, insist = false): void {
  const [next, ...rest] = chat.queue;
  if (!next || !engine.connected || isBusy(chat) || (isWaiting(chat) && !insist)) return;
  chat.queue = rest;
  const waiting = isWaiting(chat) ? leafOf(chat) : undefined;
  addUserMessage(engine, chat, next.text, next.files);
  saveDraft(engine, chat);
  void holdTurn(engine, chat, async (signal) => {
    if (waiting?.role === "assistant") await passOver(engine, chat, waiting);
    await converse(engine, chat, signal);
  });
}

/** Moves queued messages back to the draft: one of them, or all. */
export function returnQueued(engine: Engine, chat: Chat, id?: string): void {
  const returned = chat.queue.filter((message) => id === undefined || message.id === id);
  if (!returned.length) return;
  chat.queue = chat.queue.filter((message) => !returned.includes(message));
  chat.draft = joinTexts([...returned.map(({ text }) => text), chat.draft]);
  chat.attachments = [...returned.flatMap(({ files }) => files), ...chat.attachments];
  saveDraft(engine, chat);
}

/** Adds a message after the leaf. The first one makes the thread. */
export function addUserMessage(engine: Engine, chat: Chat, text: string, files: FilePart[]): void {
  if (!chat.thread && engine.history.owner === "server") {
    // The server takes no assistant messages from a browser, so there `initialMessages` only greet.
    chat.tree = createTree();
    setLeaf(chat, null);
  }
  const content: UserPart[] = text ? [...files, { type: "text", text }] : files;
  const createdAt = timeAfter(Math.max(leafOf(chat)?.createdAt ?? 0, chat.thread?.updatedAt ?? 0));
  const message: UserMessage = {
    id: newId(),
    parentId: chat.leafId,
    createdAt,
    role: "user",
    content,
    ...contextChange(engine, chat),
  };
  startThread(engine, chat, message);
  saveMessage(engine, chat, message);
  setLeaf(chat, message.id);
  saveView(engine, chat, "leafId", undefined);
}

export function startThread(engine: Engine, chat: Chat, first: UserMessage | undefined): void {
  if (chat.thread) return;
  const now = Date.now();
  // The new chat's draft belongs to no thread, and must not come back in the next new chat.
  saveView(engine, chat, "draft", undefined);
  const { notes } = chat.view;
  saveView(engine, chat, "notes", undefined);
  saveThread(engine, chat, { id: chat.id, title: first ? titleOf(first) : "", createdAt: now, updatedAt: now });
  saveView(engine, chat, "notes", notes);
  for (const initial of chat.tree.all()) saveMessage(engine, chat, initial);
  if (chat === engine.current) rememberCurrent(engine);
}
