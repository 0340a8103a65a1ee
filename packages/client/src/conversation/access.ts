// All that a back end gets of a conversation: a view to read, and a sink for what the server says.

import type { FileLoader } from "#core/files/load-files";
import type { JsonValue, Message } from "#core/messages";
import type { Answer, NextCalls, OpenCall, Ticket } from "#core/tools/calls";
import type { ThreadView } from "../history/store.js";
import type { BranchView } from "./branch.js";

export interface ConversationAccess {
  conversation: ConversationView;
  sink: Sink;
}

export interface ConversationView extends Pick<BranchView, "tree" | "leaf" | "branch"> {
  readonly id: string;
  readonly tickets: readonly Ticket[];
  readonly view: Readonly<ThreadView>;
  readonly runningElsewhere: boolean;
  /** The store has older messages than those in memory. */
  readonly hasEarlier: boolean;
  /** Deleted or erased: nothing of it may be written again. */
  readonly gone: boolean;
  /** `atRest`: nobody runs the turn, so a call's saved progress is all that it will give. */
  openCalls(atRest?: boolean): OpenCall[];
  nextCalls(atRest?: boolean): NextCalls;
  /** The answer to the call that waits, if the person gave one that could not be delivered. */
  keptAnswer(): Answer | undefined;
  /** Reads older pages of a long thread until `isEnough`, or else to its start. */
  readEarlier(isEnough?: () => boolean): Promise<void>;
  endsWithAnswer(): boolean;
  /** A file that cannot be read counts as missing for now, so that a broken store cannot block the thread. */
  loadFile: FileLoader;
  /** Resolves as soon as the condition holds. */
  when(holds: () => boolean): Promise<void>;
}

export interface Sink {
  /** Shows and saves a message, and leaves the branch where it is. A step that still streams is saved "soon". */
  add(message: Message, when?: "soon"): void;
  /** Like `add`, and a step becomes the end of the branch. */
  extend(message: Message, when?: "soon"): void;
  /** Like `extend`, for a message that the server has saved. */
  mirror(message: Message): void;
  /** Moves on to the end of the newest branch through the leaf. */
  followNewest(): void;
  setTickets(tickets: readonly Ticket[]): void;
  setNote(name: string, value: JsonValue | undefined): void;
  /** Only while the thread begins. */
  dropGreeting(): void;
  flush(): Promise<void>;
}
