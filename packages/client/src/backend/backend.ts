import type { Decision, Ticket } from "#core/calls";
import type { Warning } from "#core/errors";
import type { ContextEntry, JsonValue } from "#core/messages";
import type { ToolDeclaration } from "#core/tool";
import type { Settings } from "../connection/settings.js";
import type { Conversation } from "../conversation/conversation.js";
import type { Store, StoreHost } from "../history/store.js";
import type { SharedState } from "../state/shared-state.js";

/** One request of a turn. */
export interface RunOrder {
  conversation: Conversation;
  options: Settings;
  tools: ToolDeclaration[];
  context: ContextEntry[];
  /** The person's answer to the server call whose turn it is. */
  decision: Decision | undefined;
  /** What they gave instead, if that call is another server's question. */
  response?: { result: unknown };
  states: SharedState[];
  /** Their values as the run begins, by key. */
  state: Record<string, JsonValue>;
  /** Fires on Stop. */
  signal: AbortSignal;
  warn(warning: Warning): void;
}

export interface RunResult {
  /** Another tab took a ticket first, so the turn is that tab's. */
  overtaken?: boolean;
  /** The request only settled calls, and the model has yet to be asked. */
  askAgain?: boolean;
  /** The server has no cap on steps that we know of. */
  uncapped?: boolean;
}

/** What a turn does differently when the browser owns history, and when the server does. */
export interface Backend {
  /** Whether `initialMessages` become part of a thread. The server takes no assistant messages from a browser. */
  readonly keepsGreeting: boolean;
  /** Brings the conversation and its owner up to date with each other. */
  catchUp(conversation: Conversation, signal: AbortSignal): Promise<void>;
  /** Lets the server run its calls and ask the model, and writes the answer into the conversation. */
  run(order: RunOrder): Promise<RunResult>;
  /** Does `work` if this tab is the one to get a client call's ticket. */
  withTicket(conversation: Conversation, ticket: Ticket, work: () => Promise<void>): Promise<boolean>;
  /** Cancels the calls that have not begun. */
  cancelCalls(conversation: Conversation): Promise<void>;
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
