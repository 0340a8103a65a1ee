import type { Warning } from "#core/errors";
import type { ContextEntry, JsonValue } from "#core/messages";
import type { Answer, CallRef, Ticket } from "#core/tools/calls";
import type { ToolDeclaration } from "#core/tools/tool";
import type { Settings } from "../connection/settings.js";
import type { ConversationAccess } from "../conversation/access.js";
import type { ConversationHost } from "../conversation/conversation.js";
import type { ChatEvent } from "../events/copilot-event.js";
import type { Store, StoreHost } from "../history/store.js";
import type { ToolState } from "../tools/tool-state.js";

/** One request of a turn. */
export interface RunOrder extends ConversationAccess {
  options: Settings;
  tools: ToolDeclaration[];
  context: ContextEntry[];
  /** The person's answer to the server call whose turn it is. */
  answer: Answer | undefined;
  states: ToolState[];
  /** Their values as the run begins, by key. */
  state: Record<string, JsonValue>;
  /** Fires on Stop. All runs of a turn have the same. */
  signal: AbortSignal;
  warn(warning: Warning): void;
  emit(event: ChatEvent): void;
}

/**
 * - `done`: the model has had its say.
 * - `again`: the request only settled calls, and the model has yet to be asked.
 * - `overtaken`: another tab took a ticket first, so the turn is that tab's.
 */
export type RunResult = "done" | "again" | "overtaken";

type CallRules = ConversationHost["backend"];

/** What a turn leaves to whoever owns the history and answers the requests. */
export interface Backend extends CallRules {
  /** Whether a call of the server's takes this answer. Without it, each takes a yes or a no and nothing else. */
  takesAnswer?(ticket: Ticket, answer: Answer): boolean;
  /** Whether the device holds an answer until it is delivered. Otherwise the call is asked again. */
  keepsAnswer?(answer: Answer): boolean;
  /** Brings the conversation and its owner up to date with each other. */
  catchUp?(access: ConversationAccess, signal: AbortSignal): Promise<void>;
  /** Lets the server run its calls and ask the model, and writes the reply into the sink. */
  run(order: RunOrder): Promise<RunResult>;
  /** Does `work` if this tab is the one to get a client call's ticket. */
  withTicket(access: ConversationAccess, ticket: Ticket, work: () => Promise<void>): Promise<boolean>;
  /** Does `work`, which goes on with a call whose ticket an earlier page of this device took, unless that call has ended. */
  withTicketAgain?(access: ConversationAccess, call: CallRef, work: () => Promise<void>): Promise<void>;
  /** Cancels the calls that have not begun. */
  cancelCalls(access: ConversationAccess): Promise<void>;
  /** The engine is about to stop its turns and close the store. */
  leave?(): void;
}

/** What `browserStorage` and `runtimeStorage` return. Making one touches nothing, so it is safe during render. */
export interface CopilotStorage {
  /** Equal for the same history. When it changes, everything of the previous one is dropped. */
  readonly key: string;
  readonly canImport: boolean;
  open(host: StoreHost): History;
}

/** One open history. The engine never asks whether the browser or the server owns it. */
export interface History {
  store: Store;
  backend: Backend;
}
