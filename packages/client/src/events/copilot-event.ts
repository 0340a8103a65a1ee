import type { CopilotError, Warning } from "#core/errors";
import type { ToolMessage } from "#core/messages";
import type { Answer, CallRef } from "#core/tools/calls";
import type { StepReport } from "../tools/client-tool.js";

/** `approve`, `deny` and `respond` take it as it is. */
export interface EventCall extends CallRef {
  toolName: string;
}

/** What happens in one chat. */
export type ChatEvent =
  /** `waiting`: it has ended at a call that needs the person. */
  | { type: "turn"; status: "started" | "done" | "waiting" | "stopped" | "failed"; error?: CopilotError }
  | { type: "run"; status: "started" | "done" | "stopped" | "failed" }
  /** `arguments` is the JSON text as the model wrote it. */
  | { type: "call"; call: EventCall; status: "requested"; arguments: string }
  | { type: "call"; call: EventCall; status: "done" | "failed" | "denied" | "cancelled"; result: ToolMessage }
  /** With a `topic`, a running tool asks for consent. */
  | { type: "question"; call: EventCall; topic?: string }
  | { type: "answer"; call: EventCall; topic?: string; answer: Answer }
  | ({ type: "step"; call: EventCall } & StepReport)
  | { type: "warning"; warning: Warning }
  /** The storage was erased, and this empty chat has taken the others' place. */
  | { type: "erased" };

export type CopilotEvent = ChatEvent & { threadId: string };
export type CopilotListener = (event: CopilotEvent) => unknown;

export function eventCall({ stepId, toolCallId, part }: CallRef & { part: { toolName: string } }): EventCall {
  return { stepId, toolCallId, toolName: part.toolName };
}
