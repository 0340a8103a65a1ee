import type { Warning } from "#core/errors";
import type { FileLoader } from "#core/files/load-files";
import type { AssistantMessage, Message } from "#core/messages";
import type { TicketAnswer } from "../loop/contract.js";
import type { ChangeTickets, KeptTicket } from "./tickets.js";

/** One run's hold on its thread, whoever owns the history. Getting one spends no ticket. */
export interface ThreadHold {
  /** The conversation to continue. */
  history: Message[];
  /** Those of its open calls. */
  tickets: KeptTicket[];
  answers: TicketAnswer[];
  /** What an earlier copy of this request made. It is sent again, and nothing runs. */
  replay?: Message[];
  /** Whether the reply goes on when the client has gone. */
  outlivesRequest: boolean;
  loadFile?: FileLoader;
  /** What the person should know of `history`. */
  warning?: Warning;
  /** The attachments of the whole branch, where `history` may be only its end. */
  loadEarlier?(): Promise<Message[]>;
  changeTickets: ChangeTickets;
  /** Names the step that is being written. */
  watch(step: AssistantMessage): void;
  save(message: Message): Promise<void>;
  /** Lets go of the thread, once all is saved. */
  close(): Promise<void>;
}
