import type { ErrorCode, ErrorInfo, Warning } from "../errors.js";
import type { ByProduct } from "../messages.js";
import type { Ticket } from "../tools/calls.js";
import type { ResultExtras, StepExtras, WirePart } from "./schemas.js";

type Extras<Fields> = { metadata?: { sightline?: Fields } };
type Run = { threadId: string; runId: string };

export interface RunOutcome {
  type: "success" | "interrupt" | "cancelled";
  pendingToolCallIds?: string[];
  interrupts?: {
    id: string;
    reason: string;
    message: string;
    toolCallId: string;
    responseSchema: object;
    expiresAt: string;
  }[];
}

/** The AG-UI events that the Runtime writes. The browser checks the messages that it makes of them. */
export type RunEvent =
  | ({ type: "RUN_STARTED"; protocolVersion: string } & Run & Extras<object>)
  | ({ type: "TEXT_MESSAGE_START" | "TEXT_MESSAGE_END"; messageId: string; role?: "assistant" } & Extras<StepExtras>)
  | { type: "TEXT_MESSAGE_CONTENT" | "REASONING_MESSAGE_CONTENT"; messageId: string; delta: string }
  | {
      type: "REASONING_START" | "REASONING_MESSAGE_START" | "REASONING_MESSAGE_END" | "REASONING_END";
      messageId: string;
      role?: "reasoning";
    }
  | { type: "TOOL_CALL_START"; toolCallId: string; toolCallName: string; parentMessageId: string }
  | { type: "TOOL_CALL_ARGS"; toolCallId: string; delta: string }
  /** `arguments` is set where the provider's final arguments are not the sum of its deltas. */
  | ({ type: "TOOL_CALL_END"; toolCallId: string } & Extras<{ partial?: boolean; arguments?: string }>)
  | ({
      type: "TOOL_CALL_RESULT";
      messageId: string;
      role: "tool";
      toolCallId: string;
      content: string | WirePart[];
    } & Extras<ResultExtras>)
  | { type: "CUSTOM"; name: string; value: Warning | Ticket[] | ByProduct }
  | ({ type: "RUN_FINISHED"; outcome?: RunOutcome } & Run)
  | ({ type: "RUN_ERROR"; code: ErrorCode; message: string } & Extras<Omit<ErrorInfo, "code" | "message">>);
