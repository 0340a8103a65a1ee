import type { CopilotError, Warning } from "#core/errors";
import type { LeftOut } from "#core/messages";
import type { Omissions } from "#core/projection/left-out";
import type { Branch } from "../conversation/branch.js";
import type { CallsView } from "../tools/call-status.js";
import type { ConsentRequest } from "../tools/consent.js";
import type { ComposerState } from "./composer.js";
import type { Recovery } from "./recovery.js";

/** The open thread. Unchanged values keep their identity, so selectors need no equality function. */
export interface ChatState extends Branch, CallsView, ComposerState {
  /** Null in a new chat, until its first message. */
  threadId: string | null;
  /** A long chat on the server comes in pages. `loadEarlier` adds older messages. */
  hasEarlier: boolean;
  /** "running" includes a turn that another tab or the server runs. */
  status: "loading" | "idle" | "running";
  consents: readonly ConsentRequest[];
  /** Why the last turn failed. */
  error: CopilotError | undefined;
  recovery: Recovery | undefined;
  /** What the person agreed to go on without. */
  omit: Omissions | undefined;
  /** What the Runtime left out of the last request, besides what a summary covers. */
  leftOut: LeftOut | undefined;
  /** What the last turn left out. */
  warnings: readonly Warning[];
  /** The branch ends without a finished reply, and nothing is running or waiting. */
  canContinue: boolean;
}
