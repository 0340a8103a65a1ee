import type { StoreApi } from "zustand/vanilla";
import type { CopilotError } from "#core/errors";
import type { ContextChange, ContextEntry, FilePart, ToolMessage } from "#core/messages";
import type { CallRef } from "#core/tools/calls";
import type { ToolSchema } from "#core/tools/tool";
import type { RuntimeInfo } from "#core/wire/protocol";
import type { CopilotStorage } from "../backend/backend.js";
import type { RunToolOptions } from "../chat/run-tool.js";
import type { RequestOptions } from "../connection/request.js";
import type { Settings } from "../connection/settings.js";
import type { CopilotListener } from "../events/copilot-event.js";
import type { RecordOptions, Records } from "../history/records.js";
import type { CopilotState } from "../threads/state.js";
import type { ContextSource } from "../tools/app-context.js";
import type { AnyClientTool, ChatNotes, ClientTool } from "../tools/client-tool.js";
import type { Registry } from "../tools/registry.js";

export interface CopilotOptions extends Settings {
  /** Without it, chats live in memory. */
  storage?: CopilotStorage;
  /** Hears what happens in this tab's turns. What it throws goes to `onError`. */
  onEvent?: CopilotListener;
}

/** What travels with one message only. */
export interface SendExtras {
  files?: Iterable<File>;
  context?: readonly ContextSource[];
}

/** Each promise settles when the turn that it started ends. A turn's failure is in `error`, never a rejection. */
export interface ChatActions {
  /** Sends the text, or without one the draft and attachments. During a reply the message is queued. */
  send(text?: string, extras?: SendExtras): Promise<void>;
  /** Stops the turn, wherever it runs. Queued messages go back to the draft. */
  stop(): void;
  /** Asks again after an error. A reply that broke off stays, as another branch. */
  retry(): Promise<void>;
  /** Does what `recovery` names. To continue, it sends `continueText`. */
  recover(continueText?: string): Promise<void>;
  /** Gives the model again what `recover` went on without. */
  restoreOmitted(what: "files" | "turns"): void;
  /** Asks the model to go on from the end of the branch. */
  continueReply(): Promise<void>;
  /** Sends a user message again with other text and the same files, as a new branch. */
  edit(messageId: string, text: string): Promise<void>;
  /** Makes another reply to the user message at or before this message, as a new branch. */
  regenerate(messageId: string): Promise<void>;
  /** Shows the branch through one of the ids in `branches`. */
  switchBranch(messageId: string): void;
  /** While `hasEarlier`: adds some older messages to `messages`, or with `all` every one. */
  loadEarlier(options?: { all?: boolean }): Promise<void>;
  approve(call: CallRef): Promise<void>;
  deny(call: CallRef, reason?: string): Promise<void>;
  /** Gives the result of a tool that has no `execute`. It rejects for any other. */
  respond(call: CallRef, result: unknown): Promise<void>;
  /**
   * Calls a client tool in the open chat with no model, once the chat is free. Its arguments are checked and approved as
   * usual. Gives the result, or undefined if the turn failed or the chat is gone. Never await it inside a tool.
   */
  runTool(name: string, args: unknown, options: RunToolOptions): Promise<ToolMessage | undefined>;
  setDraft(text: string): void;
  /** For text that takes a while to come: gives what edits this chat's draft, whichever chat is open by then. */
  holdDraft(): (edit: (draft: string) => string) => Promise<void>;
  /** Tells the model this with the draft. If its description begins with `@`, only while the draft holds those words. */
  addDraftContext(source: ContextSource): void;
  removeDraftContext(entry: ContextChange): void;
  /** Adds images, PDFs, Office and text files to the draft. Those that cannot be used are in `attachmentErrors`. */
  attach(files: Iterable<File> | Promise<Iterable<File>>): Promise<void>;
  detach(attachmentId: string): void;
  /** Moves a queued message back to the draft. */
  unqueue(id: string): void;
  /** The bytes of a file in the open thread, or undefined if they are gone. */
  loadFile(file: FilePart): Promise<Blob | undefined>;
}

export interface ThreadActions {
  /** Loads the first page of threads whose title or text matches. */
  loadThreads(query?: string): Promise<void>;
  loadMoreThreads(): Promise<void>;
  newThread(): Promise<void>;
  switchThread(threadId: string): Promise<void>;
  renameThread(threadId: string, title: string): Promise<void>;
  deleteThread(threadId: string): Promise<void>;
  /** Self-contained JSON of these threads, or of all, including whatever could not be saved. */
  exportThreads(threadIds?: readonly string[]): Promise<string>;
  /** Merges an export into history. A file that cannot be used rejects with the cause and changes nothing. */
  importThreads(file: Blob | string): Promise<{ threads: number; messages: number }>;
  /** Tries again whatever `storageError` is about. */
  retryStorage(): Promise<void>;
}

export interface Copilot extends ChatActions, ThreadActions {
  store: Pick<StoreApi<CopilotState>, "getState" | "getInitialState" | "subscribe">;
  tools: Registry<AnyClientTool>;
  /** Those of the open chat. */
  notes: ChatNotes;
  /** What a feature keeps for the person under its name `kind`. It is stored, exported and erased with their chats. */
  openRecords(kind: string, options?: RecordOptions): Promise<Records>;
  /** Calls a route of the Runtime as the chat does. Rejects with a `CopilotError` unless the answer is 2xx. */
  request(path: string, options?: RequestOptions): Promise<Response>;
  /** What the Runtime offers, which is nothing for another kind of server. Rejects if it does not answer. */
  runtimeInfo(): Promise<Partial<RuntimeInfo>>;
  /** Gives a failure to `onError`. */
  reportError(error: CopilotError): void;
  /** Offers a tool until the returned function is called. */
  registerTool: RegisterTool;
  /** Tells the model about the app until the returned function is called. */
  addContext(source: ContextSource): () => void;
  /** What the app tells the model now, before anything is withheld. */
  readContext(): ContextEntry[];
  /** Adds a listener beside the option `onEvent`, until the returned function is called. */
  onEvent(listener: CopilotListener): () => void;
  /** Ends this tab's turns, saves what is unsaved and lets go of storage. */
  dispose(): void;
}

type RegisterTool = <Schema extends ToolSchema, Result>(name: string, tool: ClientTool<Schema, Result>) => () => void;
