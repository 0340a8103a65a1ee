import { CopilotError } from "#core/errors";
import { type FileLoader, loadFiles } from "#core/files/load-files";
import type { Message, Thread } from "#core/messages";
import { isSameRecord, type StoredRecord } from "#core/records";
import { checkExportSize, deserializeExport, serializeExport } from "#core/thread/serialize";
import type { Chat } from "../chat/chat.js";
import type { Engine } from "../chat/engine.js";
import { bridgeGaps } from "../conversation/branch.js";
import { recordStoreOf } from "../history/records.js";
import type { Chats } from "./chats.js";
import type { CopilotState } from "./state.js";

/** Threads that an import handles together, so that they share one listing of the store, or one transaction. */
const BATCH = 20;

/** `isRescue`: storage is known to be failing, so the export takes what it can. */
export async function exportThreads(
  engine: Engine,
  chats: Chats,
  threadIds: readonly string[] | undefined,
  isRescue: boolean,
): Promise<string> {
  const ids = new Set(threadIds ?? chats.all().flatMap(({ conversation }) => conversation.thread?.id ?? []));
  if (!threadIds) {
    await addStoredIds(engine, ids).catch((thrown) => {
      if (!isRescue) throw thrown;
      engine.report(
        new CopilotError("storage_failed", "Storage cannot be read, so the export holds only the open chats."),
      );
    });
  }
  const threads: Thread[] = [];
  for (const threadId of ids) {
    const { conversation } = await chats.get(threadId);
    await conversation.readEarlier().catch((thrown) => isRescue || Promise.reject(thrown));
    const { thread, tree, view, loadFile } = conversation;
    if (!thread) throw new CopilotError("not_found", `There is no chat with the id ${JSON.stringify(threadId)}.`);
    // A backup must not quietly lack files that are only out of reach.
    const load: FileLoader = isRescue ? loadFile : (ref) => engine.store.loadFile(threadId, ref);
    const messages = tree.all();
    // A rescue may lack the start of a long chat.
    const gaps = conversation.hasEarlier ? bridgeGaps(messages) : [];
    threads.push({ ...thread, leafId: view.leafId, messages: await loadFiles([...gaps, ...messages], load) });
    chats.release();
  }
  const listing = threadIds ? Promise.resolve([]) : recordStoreOf(engine.store).then((all) => all.list());
  return serializeExport(threads, await listing.catch((thrown) => (isRescue ? [] : Promise.reject(thrown))));
}

async function addStoredIds({ store }: Engine, ids: Set<string>): Promise<void> {
  let cursor: string | undefined;
  do {
    const page = await store.listThreads({ cursor, all: true });
    for (const { id } of page.threads) ids.add(id);
    cursor = page.cursor;
  } while (cursor !== undefined);
}

/** A union: it adds the messages that history lacks and changes none that it has. */
export async function importThreads(
  engine: Engine,
  chats: Chats,
  file: Blob | string,
  showProgress: (progress: CopilotState["importProgress"]) => void,
): Promise<{ threads: number; messages: number }> {
  if (engine.options.storage?.canImport === false) {
    throw new CopilotError("invalid_usage", "Chats cannot be imported here, because the server keeps the history.");
  }
  if (typeof file !== "string") checkExportSize(file.size);
  const { threads, records = [] } = deserializeExport(typeof file === "string" ? file : await file.text());
  // Asked once, since each read of a store costs more the more it holds.
  const existing = new Set<string>();
  const [deleted] = await Promise.all([engine.store.deletedThreads?.(), addStoredIds(engine, existing)]);
  const added = { threads: 0, messages: 0 };

  // The same id each time, so that a second import finds the first.
  for (const thread of threads) while (deleted?.has(thread.id)) thread.id += "_";

  /** Gives those that are left. */
  async function addWhole(batch: Thread[]): Promise<Thread[]> {
    const held = new Set(chats.all().map(({ conversation }) => conversation.id));
    const fresh = batch.filter(({ id }) => !existing.has(id) && !held.has(id));
    if (!fresh.length || !(await engine.store.addThreads?.(fresh).catch(() => false))) return batch;
    for (const { id, messages } of fresh) {
      existing.add(id);
      added.threads++;
      added.messages += messages.length;
    }
    return batch.filter((thread) => !fresh.includes(thread));
  }

  async function addAll(): Promise<void> {
    for (let done = 0; done < threads.length; done += BATCH) {
      showProgress({ done, total: threads.length });
      const batch = await addWhole(threads.slice(done, done + BATCH));
      const opened = await Promise.all(batch.map(({ id }) => chats.get(id, !existing.has(id))));
      for (const [at, thread] of batch.entries()) {
        const chat = opened[at] as Chat;
        if (!chat.conversation.thread) added.threads++;
        added.messages += merge(chat, thread);
        existing.add(thread.id);
      }
      await Promise.all(opened.map(({ conversation }) => conversation.flush()));
      chats.release();
      // Lets the page draw the progress.
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (records.length) await mergeRecords(engine, records);
  }

  await chats.list.reloadAfter(addAll).finally(() => showProgress(undefined));
  return added;
}

async function mergeRecords({ store }: Engine, records: StoredRecord[]): Promise<void> {
  const all = await recordStoreOf(store);
  const held = await all.list();
  for (const record of records) if (!held.some((other) => isSameRecord(other, record))) await all.save(record);
}

/** Gives the number of messages that it added. */
function merge({ conversation, turn }: Chat, { messages, leafId, ...thread }: Thread): number {
  const missing = messages.filter((message) => {
    const held = conversation.tree.get(message.id);
    return !held || (isPlaceholder(held) && !isPlaceholder(message));
  });
  const updatedAt = messages.reduce((at, { createdAt }) => Math.max(at, createdAt), thread.updatedAt);
  const isNew = !conversation.thread;
  if (isNew) conversation.saveThread({ ...thread, updatedAt });
  for (const message of missing) conversation.add(message);
  if (isNew && leafId && conversation.tree.newestLeaf(leafId)) {
    conversation.setLeaf(leafId);
    conversation.setView("leafId", leafId);
  }
  if (turn.state.phase !== "running") conversation.followNewest();
  return missing.length;
}

function isPlaceholder(message: Message): boolean {
  return message.role === "assistant" && message.unreadable === true;
}
