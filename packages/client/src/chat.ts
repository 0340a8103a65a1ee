import type { StoreApi } from "zustand/vanilla";
import type { CopilotError, Warning } from "#core/errors";
import { newId } from "#core/ids";
import type { FilePart, ThreadInfo } from "#core/messages";
import { normalizeMessages } from "#core/normalize";
import { createTree, type MessageTree } from "#core/tree";
import type { ResumeEntry } from "#core/wire/protocol";
import type { ContextSource } from "./copilot/api.js";
import type { CopilotOptions } from "./copilot/options.js";
import type { CopilotState, QueuedMessage } from "./copilot/state.js";
import type { History, ThreadView, Ticket } from "./history/history.js";
import type { Saver } from "./history/saver.js";
import { type Branch, snapshotOf } from "./snapshot.js";
import type { AnyClientTool } from "./tools/client-tool.js";
import type { ConsentRequest } from "./tools/consent.js";
import type { Registry } from "./tools/registry.js";

/** A thread in memory: the open one, and any that is running or unsaved. A reply lands in the chat that asked. */
export interface Chat {
  id: string;
  /** Absent until the first message. */
  thread?: ThreadInfo;
  tree: MessageTree;
  leafId: string | null;
  /** Derived from the two above, and cleared when the tree's shape or the leaf changes. */
  branch?: Branch;
  view: ThreadView;
  tickets: Ticket[];
  /** Approvals that the person passed over. The next request tells the server. */
  abandoned: ResumeEntry[];
  consents: ConsentRequest[];
  draft: string;
  attachments: FilePart[];
  attachmentErrors: CopilotError[];
  /** Files that are still being read and scaled. */
  attaching?: Promise<void>;
  queue: QueuedMessage[];
  warnings: Warning[];
  error?: CopilotError;
  /** Where a turn that failed before any output began, if an earlier reply to that message is shown again. */
  retryFrom?: string;
  loading: boolean;
  /** Set while this tab runs a turn. */
  turn?: AbortController;
  passedStepId?: string;
  runningElsewhere: boolean;
  /** Deleted or erased: nothing of it may be written again. */
  gone?: boolean;
  onIdle: (() => void)[];
}

export interface Engine {
  options: CopilotOptions;
  store: StoreApi<CopilotState>;
  history: History;
  connected: boolean;
  saver: Saver;
  /** Loads and deletions that failed, each with the way to try it again. */
  failures: Map<string, { error: CopilotError; retry: () => Promise<void> }>;
  chats: Map<string, Chat>;
  current: Chat;
  tools: Registry<AnyClientTool>;
  contexts: Set<ContextSource>;
  /** Standing consents. */
  grants: Set<string>;
  /** Where the thread list goes on, and which request for it is the latest. */
  list: { cursor?: string; request: number };
  /** Present until storage has said which thread to open. It holds the one that the host asked for meanwhile. */
  start?: { threadId?: string | null };
  /** Resolves once the page shows what a tool just changed. */
  settle: () => Promise<void>;
}

/** Without an id it is the new chat, which starts with the host's `initialMessages`. */
export function createChat(options: CopilotOptions, threadId?: string): Chat {
  // Their ids are fixed, so that the server's render and the browser's agree.
  const initial = threadId ? [] : normalizeMessages(options.initialMessages ?? [], (index) => `initial-${index}`);
  const tree = createTree(initial);
  return {
    id: threadId ?? newId(),
    tree,
    leafId: tree.newestLeaf()?.id ?? null,
    view: {},
    tickets: [],
    abandoned: [],
    consents: [],
    draft: "",
    attachments: [],
    attachmentErrors: [],
    queue: [],
    warnings: [],
    loading: false,
    runningElsewhere: false,
    onIdle: [],
  };
}

/** Call after changing a chat. */
export function publish(engine: Engine, chat: Chat): void {
  if (chat === engine.current) engine.store.setState(snapshotOf(chat));
  if (!chat.loading && !chat.turn) for (const resolve of chat.onIdle.splice(0)) resolve();
}

/** Waits until the chat is loaded and this tab runs no turn in it. */
export async function whenIdle(chat: Chat): Promise<void> {
  while (chat.loading || chat.turn) await new Promise<void>((resolve) => chat.onIdle.push(resolve));
}

export function isBusy(chat: Chat): boolean {
  return chat.loading || chat.runningElsewhere || chat.turn !== undefined;
}

export function report({ options }: Engine, error: CopilotError): void {
  // In a task of its own, so that a handler that throws cannot break off a turn.
  queueMicrotask(() => (options.onError ?? console.error)(error));
}

export function warn(engine: Engine, chat: Chat, warning: Warning): void {
  if (chat.warnings.some(({ message }) => message === warning.message)) return;
  chat.warnings = [...chat.warnings, warning];
  queueMicrotask(() => (engine.options.onWarning ?? console.warn)(warning));
}
