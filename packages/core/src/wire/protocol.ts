// The wire is AG-UI 1.0. Everything of ours travels under `metadata.sightline` and `forwardedProps.sightline`, so a
// peer that knows nothing of it still works. schemas.ts has the requests, and events.ts the answers.
//
// The Runtime sends each step as TEXT_MESSAGE_START (with `StepExtras`' place in the tree), then its reasoning, text and
// tool call events, then TEXT_MESSAGE_END (with the whole `StepExtras`, unless the step broke off). Results of server
// tools follow as TOOL_CALL_RESULT. Warnings and tickets are CUSTOM events. RUN_STARTED has `metadata.sightline`, and
// with storage it means that the input is saved. A refused request is a JSON `{ error: ErrorInfo }` with a 4xx or 5xx.

import type { Message, ThreadInfo } from "../messages.js";
import type { Capabilities, Limits } from "../projection/capabilities.js";
import type { Ticket } from "../tools/calls.js";
import type { AssistInfo } from "./assist.js";

/** The name of the CUSTOM event whose value is a `Warning`. */
export const WARNING_EVENT = "sightline.warning";

/** The name of the CUSTOM event whose value lists tickets that were just issued or spent. */
export const TICKETS_EVENT = "sightline.tickets";

/** Well below the 30 to 60 seconds after which common proxies drop a silent connection. */
export const HEARTBEAT_MS = 15_000;

/** The answer to `GET <basePath>/info`. The first model is the default. */
export interface RuntimeInfo extends AssistInfo {
  models: { name: string; capabilities: Capabilities; limits: Limits }[];
  bodyBytes: number;
  /** A tool on the server may ask for an attachment. */
  hasTools: boolean;
  /** It has an `onAction`. */
  takesActions?: boolean;
  /** It keeps something of chats that live in a browser, so it wants to be told when one is deleted. */
  takesDeletions?: boolean;
}

/** A saved thread as the Runtime has it. `version` and `saved` tell it next time how much has been seen. */
export interface ThreadReport {
  thread: ThreadInfo;
  messages: Message[];
  /** In a page: there are older messages, from before this time. */
  earlier?: number;
  /** `holder` names the page that took a client call's ticket. It is `held` while that page says that it is at work. */
  tickets: (Ticket & { holder?: string; held?: boolean })[];
  /** The Runtime is writing a reply. */
  running: boolean;
  version: number;
  saved: number;
}

/** What became of the calls that a client released and then stopped. A call that is left out may still be running. */
export interface StoppedCalls {
  tickets: Ticket[];
}
