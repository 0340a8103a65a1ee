import { type CopilotError, toCopilotError } from "#core/errors";
import { filesOf } from "#core/files/file-parts";
import { newId } from "#core/ids";
import {
  type AssistantMessage,
  type Message,
  type ThreadInfo,
  type ToolMessage,
  textOf,
  titleOf,
  toolCallsOf,
  type UserMessage,
} from "#core/messages";
import { normalizeMessages } from "#core/thread/normalize";
import { isNode } from "#core/thread/tree";
import {
  isSameCall,
  type NextCalls,
  nextCalls,
  type OpenCall,
  openCalls,
  refOf,
  type Ticket,
  withTickets,
} from "#core/tools/calls";
import type { Settings } from "../connection/settings.js";
import type { Saver } from "../history/saver.js";
import type { LoadedThread, Store, ThreadChange, ThreadView } from "../history/store.js";
import type { ConversationView, Sink } from "./access.js";
import { type BranchView, bridgeGaps, createBranchView } from "./branch.js";

/** What a conversation needs of the engine. */
export interface ConversationHost {
  readonly options: Settings & { storage?: unknown };
  readonly store: Store;
  readonly saver: Saver;
  readonly backend: {
    /** Puts a step's calls in the order in which they take their turns, if that is not the model's. */
    lineUp?(open: OpenCall[]): OpenCall[];
    /** The new chat is about to be saved as a thread. */
    beginThread?(sink: Sink): void;
  };
  report(error: CopilotError): void;
}

/** One thread in memory: its messages, the branch on screen, its tickets and its view. Each change notifies. */
export interface Conversation extends ConversationView, Pick<Sink, "add" | "followNewest" | "flush" | "setNote"> {
  /** Absent until the first message. */
  readonly thread: ThreadInfo | undefined;
  /** Nothing is written for it until it is loaded. */
  readonly loading: boolean;
  readonly sink: Sink;

  /** Calls `watcher` after each change, until the returned function is called. */
  watch(watcher: () => void): () => void;
  setLeaf(leafId: string | null): void;
  setView<Field extends keyof ThreadView>(field: Field, value: ThreadView[Field]): void;
  /** It is written at once. False if it would not outlive the page. */
  setProgress(progress: ToolMessage | undefined): Promise<boolean>;
  /** Makes the new chat a thread, or renames one. */
  saveThread(thread: ThreadInfo): void;
  /** Makes the new chat a thread, named after its first message. */
  start(first: Message | undefined): void;
  /** Writes everything again. */
  saveAll(): void;

  /** Becomes another thread, or without an id the new chat, with nothing loaded. */
  reset(threadId?: string): void;
  /** Merges what the store holds. Whatever is unsaved, or changed while it was read, stays. A `reset` voids it. */
  read(threadId?: string | null): Promise<void>;
  markLoaded(): void;
  /** Shows what happened elsewhere, and says whether a message was news. `follow` lets the leaf move on to it. */
  hear(change: ThreadChange, follow: boolean): boolean;
  drop(): void;
}

export function createConversation(host: ConversationHost, onChange: () => void, threadId?: string): Conversation {
  const { saver } = host;
  const watchers = new Set<() => void>();
  let id = threadId ?? newId();
  let shown = greet(threadId);
  let thread: ThreadInfo | undefined;
  let tickets: readonly Ticket[] = [];
  let view: ThreadView = {};
  let earlier: number | undefined;
  let loading = true;
  let runningElsewhere = false;
  let gone = false;

  /** The greeting's ids are fixed, so that the server's render and the browser's agree. */
  function greet(existing?: string): BranchView {
    const initial = existing ? [] : (host.options.initialMessages ?? []);
    return createBranchView(normalizeMessages(initial, (index) => `initial-${index}`));
  }

  function changed(): void {
    onChange();
    for (const watcher of watchers) watcher();
  }

  function put(message: Message): void {
    shown.put(message);
    if (thread && message.createdAt > thread.updatedAt) thread = { ...thread, updatedAt: message.createdAt };
  }

  function save(record: string, write: () => Promise<void>, when?: "soon"): void {
    if (!gone) saver.save(id, record, write, when);
  }

  function show(message: Message): void {
    put(message);
    changed();
  }

  function saveMessage(message: Message, when?: "soon"): void {
    async function write(): Promise<void> {
      const stored = await host.store.saveMessage(id, message);
      // From here on the bytes live in storage, so memory does not grow with the number of screenshots.
      if (stored !== message && filesOf(message).length && shown.tree.get(message.id) === message) show(stored);
    }
    save(`message ${message.id}`, write, when);
  }

  function saveView(field: keyof ThreadView): void {
    const owner = thread ? id : null;
    const change = { [field]: view[field] };
    // Files are too slow to write as the page closes.
    save(`view ${field} ${owner}`, () => host.store.saveView(owner, change), field === "files" ? undefined : "soon");
  }

  function saveThread(next: ThreadInfo): void {
    thread = next;
    save("thread", () => host.store.saveThread(next));
    changed();
  }

  function setLeaf(leafId: string | null): void {
    if (shown.setLeaf(leafId)) changed();
  }

  function followNewest(from = shown.leaf?.id): void {
    setLeaf((shown.tree.newestLeaf(from) ?? shown.tree.newestLeaf())?.id ?? null);
  }

  function merge(loaded: LoadedThread, before: Set<Message>): void {
    for (const message of loaded.messages) {
      const held = shown.tree.get(message.id);
      if (!held || (before.has(held) && !saver.isDirty(id, `message ${held.id}`))) shown.put(message);
    }
    earlier = loaded.earlier;
    if (earlier === undefined) for (const placeholder of bridgeGaps(shown.tree.all())) shown.put(placeholder);
    if (loading) view = { ...loaded.view, ...view };
    if (loaded.thread && !(thread && saver.isDirty(id, "thread"))) thread = loaded.thread;
  }

  function hearMessage(message: Message, follow: boolean): boolean {
    const held = shown.tree.get(message.id);
    const growth = held?.role === "assistant" && message.role === "assistant" ? extent(message) - extent(held) : 0;
    // News of a streaming step comes by several ways, and not always in order. At rest, what was saved counts.
    if (growth < 0 && (runningElsewhere || (held?.role === "assistant" && held.finishReason))) return false;
    put(message);
    if (follow && isNode(message)) followNewest(held ? undefined : message.id);
    return !held || growth > 0;
  }

  function setView<Field extends keyof ThreadView>(field: Field, value: ThreadView[Field]): void {
    if (view[field] === value) return;
    view = { ...view, [field]: value };
    if (!loading) saveView(field);
    changed();
  }

  function open(atRest?: boolean): OpenCall[] {
    const result = atRest && view.progress;
    const cutShort: Ticket[] = result ? [{ ...refOf(result), kind: "spent", result }] : [];
    return openCalls(shown.branch.messages, withTickets(tickets, cutShort));
  }

  const nextInLine = (atRest?: boolean): NextCalls => nextCalls(host.backend.lineUp?.(open(atRest)) ?? open(atRest));

  const sink: Sink = {
    add(message, when) {
      saveMessage(message, when);
      show(message);
    },
    extend(message, when) {
      sink.add(message, when);
      if (isNode(message)) setLeaf(message.id);
    },
    mirror(message) {
      show(message);
      if (isNode(message)) setLeaf(message.id);
    },
    followNewest: () => followNewest(),
    setTickets(next) {
      tickets = next;
      changed();
    },
    setNote: (name, value) => setView("notes", { ...view.notes, [name]: value }),
    dropGreeting() {
      shown = createBranchView([]);
    },
    flush: () => saver.flush(id),
  };

  return {
    ...sink,
    sink,
    get id() {
      return id;
    },
    get thread() {
      return thread;
    },
    get tree() {
      return shown.tree;
    },
    get leaf() {
      return shown.leaf;
    },
    get branch() {
      return shown.branch;
    },
    get tickets() {
      return tickets;
    },
    get view() {
      return view;
    },
    get loading() {
      return loading;
    },
    get hasEarlier() {
      return earlier !== undefined;
    },
    get runningElsewhere() {
      return runningElsewhere;
    },
    get gone() {
      return gone;
    },

    openCalls: open,
    nextCalls: nextInLine,
    keptAnswer() {
      const { answer } = view;
      const call = answer && nextInLine(true).calls[0];
      return call?.runnable && call.ticket.kind !== "spent" && answer && isSameCall(call, answer)
        ? answer.given
        : undefined;
    },
    async readEarlier(isEnough) {
      while (earlier !== undefined && !isEnough?.()) {
        const was = { id, earlier };
        const page = await host.store.loadThread(id, earlier);
        if (id === was.id && earlier === was.earlier) merge(page, new Set());
        changed();
      }
    },
    endsWithAnswer() {
      const { leaf } = shown;
      if (leaf?.role !== "assistant") return !leaf;
      // A direct call's result is the whole reply.
      if ((shown.tree.get(leaf.parentId ?? "") as UserMessage | undefined)?.call) return !open().length;
      const finished = leaf.finishReason && leaf.finishReason !== "length" && leaf.finishReason !== "stopped";
      return Boolean(leaf.unreadable || (finished && !toolCallsOf(leaf).length));
    },
    loadFile: (ref) =>
      host.store.loadFile(id, ref).catch((thrown) => {
        host.report(toCopilotError(thrown, "storage_failed", "A saved file could not be read: "));
        return undefined;
      }),
    when: (holds) =>
      new Promise((resolve) => {
        const check = (): unknown => (gone || holds()) && watchers.delete(check) && resolve();
        watchers.add(check);
        check();
      }),

    watch(watcher) {
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },
    setLeaf,
    setView,
    async setProgress(progress) {
      if (view.progress === progress) return true;
      view = { ...view, progress };
      changed();
      return host.store.saveView(id, { progress }).then(
        () => host.options.storage !== undefined,
        () => false,
      );
    },
    saveThread,
    start(first) {
      if (thread) return;
      // What was saved for the new chat must not come back in the next one.
      const kept = view;
      const fields = Object.keys(kept).filter((field) => kept[field as keyof ThreadView]) as (keyof ThreadView)[];
      view = {};
      fields.forEach(saveView);
      view = kept;
      host.backend.beginThread?.(sink);
      const now = Date.now();
      saveThread({ id, title: first?.role === "user" ? titleOf(first) : "", createdAt: now, updatedAt: now });
      for (const message of shown.tree.all()) saveMessage(message);
      fields.forEach(saveView);
    },
    saveAll() {
      if (thread) saveThread(thread);
      for (const message of thread ? shown.tree.all() : []) saveMessage(message);
      for (const field of Object.keys(view)) saveView(field as keyof ThreadView);
    },

    reset(next) {
      id = next ?? newId();
      shown = greet(next);
      thread = undefined;
      earlier = undefined;
      tickets = [];
      view = {};
      runningElsewhere = false;
      changed();
    },
    async read(from = id) {
      const was = { id, tickets, runningElsewhere };
      const before = new Set(shown.tree.all());
      const loaded = await host.store.loadThread(from);
      if (id !== was.id) return;
      merge(loaded, before);
      if (tickets === was.tickets) tickets = loaded.tickets;
      if (runningElsewhere === was.runningElsewhere) runningElsewhere = loaded.running;
      followNewest(loading ? (view.leafId ?? shown.tree.newestLeaf()?.id) : undefined);
      changed();
    },
    markLoaded() {
      loading = false;
      changed();
    },
    hear(change, follow) {
      const isNews = change.type === "message" && hearMessage(change.message, follow);
      if (change.type === "thread") thread = change.thread;
      if (change.type === "view") view = { ...view, ...change.view };
      if (change.type === "tickets") tickets = change.tickets;
      if (change.type === "running") runningElsewhere = change.running;
      if (change.type === "refused") shown.remove(change.message.id);
      changed();
      return isNews;
    },
    drop() {
      gone = true;
      loading = false;
      saver.discard(id);
      changed();
    },
  };
}

/** How far a step has come. */
function extent(step: AssistantMessage): number {
  if (step.unreadable) return -1;
  return step.finishReason ? Number.MAX_SAFE_INTEGER : textOf(step).length;
}
