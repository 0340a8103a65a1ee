// The files that the person attached, before they were turned into text or scaled. They are in no message, so they
// reach no server and no export. Each waits in memory, and moves to the device's storage if a tool could want it.
import { filesOf } from "#core/files/file-parts";
import { findAttachment } from "#core/files/load-files";
import type { FilePart } from "#core/messages";
import type { Conversation } from "../../conversation/conversation.js";
import { type Original, type OriginalsHost, pastLimits } from "./original.js";
import { loadOriginal, moveSaved, saveOriginal } from "./saved-originals.js";

/** Keeps the file that an attachment was made from. `isUnchanged`: the attachment has the same bytes. */
export function keepOriginal(
  host: OriginalsHost,
  conversation: Conversation,
  { id = "" }: FilePart,
  file: File,
  isUnchanged: boolean,
): void {
  if (conversation.gone) return;
  const { name, type, lastModified } = file;
  const content = isUnchanged ? undefined : file;
  const listing = { threadId: conversation.id, id, attachedAt: Date.now(), size: content?.size ?? 0 };
  const original = { ...listing, name, type, lastModified, content };
  hold(host, original);
  sweepMemory(host);
  void save(host, original);
}

/**
 * Gives these attachments' originals to the thread that they are sent in, which need not be the one that they were
 * attached in: a draft can move, and the new chat has another id after a reload. Without a thread, it removes them.
 */
export async function moveOriginals(
  host: OriginalsHost,
  files: readonly { id?: string }[],
  threadId?: string,
): Promise<void> {
  const ids = files.map(({ id }) => id);
  const held = inMemory(host).filter(({ id }) => ids.includes(id));
  for (const original of held) release(host, original);
  const moved = threadId ? held.map((original) => ({ ...original, threadId })) : [];
  for (const original of moved) hold(host, original);
  const database = await host.store.database?.();
  if (database) await moveSaved(database, ids, threadId);
  for (const original of moved) await save(host, original);
}

export async function findOriginal(
  host: OriginalsHost,
  conversation: Conversation,
  id: string,
): Promise<File | undefined> {
  const { messages } = conversation.branch;
  const message = messages.find((one) => filesOf(one).some((file) => file.id === id));
  const attachment = await findAttachment(messages, id, conversation.loadFile).catch((error) => {
    if (!message) throw error;
  });
  const bytes = attachment?.bytes as Uint8Array<ArrayBuffer> | undefined;
  const original = message?.role === "user" ? await lookUp(host, id) : undefined;
  if (original) {
    const { name, type, lastModified, content } = original;
    // A file that has changed on the disk since it was attached can no longer be read.
    const kept = content instanceof Blob ? await content.arrayBuffer().catch(() => undefined) : (content ?? bytes);
    return kept && new File([kept], name, { type, lastModified });
  }
  // What a tool made had no earlier form, and a PDF is attached as it is.
  const isUnchanged = message?.role !== "user" || attachment?.mediaType === "application/pdf";
  return isUnchanged && attachment && bytes
    ? new File([bytes], attachment.name, { type: attachment.mediaType })
    : undefined;
}

async function lookUp(host: OriginalsHost, id: string): Promise<Original | undefined> {
  sweepMemory(host);
  const held = inMemory(host).find((original) => original.id === id);
  if (held) return held;
  const loading = host.store.database?.().then((database) => loadOriginal(database, id));
  return loading?.catch(() => undefined);
}

async function save(host: OriginalsHost, original: Original): Promise<void> {
  if (host.tools.entries().length === 0) return;
  try {
    const database = await host.store.database?.();
    if (!database) return;
    await saveOriginal(database, original, () => inMemory(host).includes(original));
    release(host, original);
  } catch {
    // Where storage is full or blocked, it lasts as long as the page. The chat itself has lost nothing.
  }
}

function inMemory(host: OriginalsHost): Original[] {
  return [...host.originals.values()].flatMap((ofThread) => [...ofThread]);
}

function sweepMemory(host: OriginalsHost): void {
  for (const original of pastLimits(inMemory(host))) release(host, original);
}

function hold({ originals }: OriginalsHost, original: Original): void {
  originals.set(original.threadId, (originals.get(original.threadId) ?? new Set<Original>()).add(original));
}

function release(host: OriginalsHost, original: Original): void {
  host.originals.get(original.threadId)?.delete(original);
}
