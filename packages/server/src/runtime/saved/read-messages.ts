// Reads a saved thread in pages, so that the memory that a request takes does not grow with its chat.

import { filesOf } from "#core/files/file-parts";
import type { ContextChange, Message, UserMessage } from "#core/messages";
import { summaryMessage } from "#core/projection/in-request";
import { lastSummarized, uncovered } from "#core/projection/left-out";
import { createTree, isNode } from "#core/thread/tree";
import type { StorageMessage, ThreadKey } from "../../storage/adapter.js";
import { fromStorageMessage } from "../../storage/storage-message.js";
import type { Snapshot, ThreadStore } from "./thread-store.js";

const PAGE_BYTES = 2_000_000;

/** The most characters of messages that a run holds: about four million tokens, and so more than any model takes. */
const RUN_SIZE = 16_000_000;

export interface MessagePage {
  records: StorageMessage[];
  /** There are older messages, from before this time. */
  earlier?: number;
}

export interface TimeRange {
  since?: number;
  before?: number;
}

/** The newest messages of every branch within a range of time. An adapter without pages gives them all. */
export async function readMessagePage(
  { storage, has }: ThreadStore,
  key: ThreadKey,
  range: TimeRange,
): Promise<MessagePage> {
  const { since = Number.MIN_SAFE_INTEGER, before = Number.MAX_SAFE_INTEGER } = range;
  if (has("getMessagePage")) {
    const { messages, more } = await storage.getMessagePage(key, { since, before, bytes: PAGE_BYTES });
    const oldest = messages.reduce((at, { createdAt }) => Math.min(at, createdAt), before);
    return { records: messages, earlier: more && oldest < before ? oldest : undefined };
  }
  const isRanged = since > 0 && has("getMessagesSince");
  const read = await (isRanged ? storage.getMessagesSince(key, since) : storage.getMessages(key));
  return { records: read.filter(({ createdAt }) => createdAt >= since && createdAt < before) };
}

export async function* readMessagePages(
  threads: ThreadStore,
  key: ThreadKey,
  range: TimeRange = {},
): AsyncGenerator<MessagePage> {
  let { before } = range;
  do {
    const page = await readMessagePage(threads, key, { ...range, before });
    before = page.earlier;
    yield page;
  } while (before !== undefined);
}

/** Where a request goes on from. Without `messageId` that is the newest leaf, and with `follows` the newest through it. */
export interface Start {
  messageId?: string | null;
  follows?: boolean;
  runId?: string;
}

interface SavedMessages {
  messages: Message[];
  /** The ids of those that the run `runId` made. */
  ofRun: Set<string>;
  /** The ids of those that only keep their place in the tree. */
  stubs?: Set<string>;
  /** The app's context as the stubs on the branch left it, where no summary covers them. */
  context?: ContextChange[];
}

/** As few messages as are needed to go on from one. */
export async function readFrom(threads: ThreadStore, { key, state }: Snapshot, start: Start): Promise<SavedMessages> {
  const { lastSummary } = state;
  if (lastSummary && start.messageId) {
    const recent = await readIfSmall(threads, key, { since: lastSummary.since }, start);
    const branch = createTree(recent?.messages).path(start.messageId);
    if (recent && branch.some(({ id }) => id === lastSummary.stepId)) return recent;
  }
  return (await readIfSmall(threads, key, {}, start)) ?? readLargeThread(threads, key, start);
}

async function readIfSmall(
  threads: ThreadStore,
  key: ThreadKey,
  range: TimeRange,
  { runId }: Start,
): Promise<SavedMessages | undefined> {
  const saved: SavedMessages = { messages: [], ofRun: new Set() };
  let size = 0;
  for await (const { records, earlier } of readMessagePages(threads, key, range)) {
    for (const record of records) {
      saved.messages.push(...fromStorageMessage(record));
      if (isOfRun(record, runId)) saved.ofRun.add(record.id);
      if (earlier !== undefined) size += sizeOf(record);
    }
    if (size > RUN_SIZE) return undefined;
  }
  return saved;
}

/** Learns the tree first, and then reads the end of the one branch. */
async function readLargeThread(threads: ThreadStore, key: ThreadKey, start: Start): Promise<SavedMessages> {
  const tree = createTree();
  const sizes = new Map<string, number>();
  const ofRun = new Set<string>();
  for await (const { records } of readMessagePages(threads, key)) {
    for (const record of records) {
      for (const message of fromStorageMessage(record)) tree.put(stubOf(message));
      sizes.set(record.id, sizeOf(record));
      if (isOfRun(record, start.runId)) ofRun.add(record.id);
    }
  }

  const named = tree.get(start.messageId ?? "");
  const leafId = named && !start.follows ? named.id : tree.newestLeaf(named?.id)?.id;
  const needed = uncovered(tree.path(start.messageId === null && !start.follows ? null : leafId));
  const first = firstThatFits(needed, sizes);
  const wanted = new Set([...needed.slice(first).map(({ id }) => id), ...ofRun]);
  const tooOld = new Set(needed.slice(0, first).map(({ id }) => id));
  const stubs = new Set(sizes.keys());
  const context = new Map<string, ContextChange>();

  const since = needed.reduce((at, { createdAt }) => Math.min(at, createdAt), Number.MAX_SAFE_INTEGER);
  for await (const { records } of readMessagePages(threads, key, { since })) {
    for (const message of records.sort((a, b) => b.createdAt - a.createdAt).flatMap(fromStorageMessage)) {
      if (wanted.has(message.id) && stubs.delete(message.id)) tree.put(message);
      for (const change of (tooOld.has(message.id) && message.context) || []) {
        if (!change.once && !context.has(change.description)) context.set(change.description, change);
      }
    }
  }
  return { messages: tree.all(), ofRun, stubs, context: [...context.values()].filter(({ value }) => value !== null) };
}

/** The place of the oldest question from which on a run can hold the branch, or else of the latest. */
function firstThatFits(branch: Message[], sizes: Map<string, number>): number {
  let first: number | undefined;
  for (let at = branch.length - 1, size = 0; at >= 0; at--) {
    const { id, role } = branch[at] as Message;
    size += sizes.get(id) ?? 0;
    if (first !== undefined && size > RUN_SIZE) return first;
    if (role === "user") first = at;
  }
  return 0;
}

/** A branch without its stubs. `isCut`: a summary does not cover them all. Without one, a note for the model takes their place. */
export function withoutStubs(
  branch: Message[],
  { stubs, context }: SavedMessages,
): { history: Message[]; isCut: boolean } {
  const isStub = (message: Message): boolean => isNode(message) && !!stubs?.has(message.id);
  const last = branch.findLastIndex(isStub);
  if (last < 0) return { history: branch, isCut: false };
  const rest = branch.slice(last + 1).filter(({ parentId, role }) => role !== "tool" || !stubs?.has(parentId));
  const isCut = uncovered(branch).some(isStub);
  if (!isCut || lastSummarized(rest)) return { history: rest, isCut };
  const text = "The start of the conversation was too long to be read, and is not known.";
  const note = { ...summaryMessage({ text, through: branch[last]?.id ?? "" }), context };
  return { history: [note, ...rest], isCut };
}

/** A whole branch, with nothing in it but the person's attachments. */
export async function readBranchFiles(threads: ThreadStore, key: ThreadKey, leafId: string): Promise<Message[]> {
  const tree = createTree();
  for await (const { records } of readMessagePages(threads, key)) {
    for (const message of records.flatMap(fromStorageMessage)) {
      const content = filesOf(message).filter(({ id }) => id);
      tree.put(content.length ? ({ ...stubOf(message), content } as UserMessage) : stubOf(message));
    }
  }
  return tree.path(leafId);
}

/** What decides a message's place, and what a summary covers. */
function stubOf(message: Message): Message {
  const place = { id: message.id, parentId: message.parentId, createdAt: message.createdAt };
  if (message.role === "user") return { ...place, role: "user", content: [] };
  if (message.role === "tool") {
    const { parentId, toolCallId, toolName } = message;
    return { ...place, role: "tool", parentId, toolCallId, toolName, modelOutput: { type: "text", text: "" } };
  }
  const summary = message.summary && { text: "", through: message.summary.through };
  return { ...place, role: "assistant", content: [], summary };
}

function sizeOf({ metadata }: StorageMessage): number {
  return JSON.stringify(metadata ?? {}).length;
}

function isOfRun({ metadata }: StorageMessage, runId: string | undefined): boolean {
  return runId !== undefined && metadata?.runId === runId;
}
