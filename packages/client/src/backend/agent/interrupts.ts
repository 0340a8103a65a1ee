// An agent wants all its interrupts answered in one request, so each answer waits on its ticket for the others.

import type { ErrorInfo } from "#core/errors";
import { isObject, type JsonObject, parseJson, toJsonText } from "#core/json";
import { fieldOf } from "#core/json-patch";
import type { JsonValue, ToolCallPart } from "#core/messages";
import { type Answer, type CallRef, type Decision, decide, type TicketedCall } from "#core/tools/calls";
import { displayCopy } from "#core/tools/display-copy";
import { resultBase } from "#core/tools/results";
import type { LocalRun } from "../browser/local-run.js";
import type { AgentTicket, InterruptState } from "./agent-ticket.js";
import type { Interrupt } from "./events.js";
import { QUESTION_TOOL } from "./question-tool.js";

/** The arguments of the call that stands for an interrupt. */
export type AgentQuestion = {
  message?: string;
  /** True: it is answered with `approve` or `deny`. False: with `respond`. */
  yesOrNo: boolean;
  responseSchema?: JsonObject;
  /** What else the agent said. */
  details?: JsonValue;
};

export interface Pause extends Interrupt {
  details?: JsonValue;
  asCommand?: InterruptState["asCommand"];
}

const EXPIRED: ErrorInfo = {
  code: "approval_expired",
  message: "The agent no longer waits for this answer. Ask again.",
};

/** LangGraph tells of an interrupt in a CUSTOM event, whose value is whatever the graph passed to `interrupt`. */
export function fromLangGraph(given: JsonValue | undefined, rawEvent: JsonValue | undefined, id: string): Pause {
  const parsed = typeof given === "string" ? parseJson(given) : given;
  const value = typeof parsed === "object" || typeof parsed === "string" ? parsed : given;
  const read = (...names: string[]): JsonValue | undefined => names.map((name) => fieldOf(value, name)).find(Boolean);
  const textAt = (...names: string[]): string | undefined => [read(...names)].find((one) => typeof one === "string");
  const ownId = fieldOf(rawEvent, "id");
  const message = typeof value === "string" ? value : textAt("message", "question");
  const known = /^(message|question|reason|tool_?call_?id|response_?schema|expires_?at|review_configs)$/i;
  const others = isObject(value) && Object.entries(value).filter(([name]) => !known.test(name));
  return {
    id: typeof ownId === "string" ? ownId : id,
    reason: textAt("reason"),
    message,
    toolCallId: textAt("toolCallId", "tool_call_id"),
    responseSchema: [read("responseSchema", "response_schema")].find(isObject),
    expiresAt: textAt("expiresAt", "expires_at"),
    details: others ? (others.length ? Object.fromEntries(others) : undefined) : message ? undefined : value,
    asCommand: true,
  };
}

/** How a yes or a no is put to the agent. Undefined if it wants something else. */
function yesOrNoOf({ responseSchema: schema, reason, toolCallId, details }: Pause): InterruptState["yesOrNo"] {
  // LangChain's middleware for approvals asks about several calls at once.
  const requests = fieldOf(details, "action_requests");
  if (Array.isArray(requests)) return requests.length;
  if (!schema)
    return toolCallId || reason === "tool_call" ? "approved" : reason === "confirmation" ? "boolean" : undefined;
  if (schema.type === "boolean") return "boolean";
  const required = Array.isArray(schema.required) ? schema.required : [];
  const asksApproval = fieldOf(schema.properties, "approved") && required.every((name) => name === "approved");
  return asksApproval ? "approved" : undefined;
}

export function ticketFor({ stepId, toolCallId }: CallRef, pause: Pause, threadId?: string): AgentTicket {
  const expiresAt = Date.parse(pause.expiresAt ?? "") || undefined;
  const onlyResumes = Boolean(pause.asCommand || pause.metadata?.langgraph || pause.metadata?.mastra);
  return {
    stepId,
    toolCallId,
    kind: "approval",
    interruptId: pause.id,
    agent: { yesOrNo: yesOrNoOf(pause), expiresAt, asCommand: pause.asCommand, onlyResumes, threadId },
  };
}

/** Mastra holds back the call that it asks about, and describes it in the interrupt. */
export function heldBackCall({ toolCallId, metadata }: Pause): ToolCallPart | undefined {
  const [toolName, args] = ["toolName", "args"].map((name) => fieldOf(metadata?.mastra, name));
  if (!toolCallId || typeof toolName !== "string") return undefined;
  return { type: "tool-call", toolCallId, toolName, arguments: JSON.stringify(args ?? {}) };
}

export function questionOf(pause: Pause): AgentQuestion {
  const { message, responseSchema, details, metadata } = pause;
  return {
    message: message ?? undefined,
    yesOrNo: yesOrNoOf(pause) !== undefined,
    responseSchema: responseSchema ?? undefined,
    details: details ?? (message ? undefined : (fieldOf(metadata?.mastra, "suspendPayload") ?? metadata ?? undefined)),
  };
}

/** Such an interrupt may only be cancelled, and must be: until then an agent refuses every request on its thread. */
function hasExpired({ expiresAt = Infinity }: InterruptState): boolean {
  return expiresAt < Date.now();
}

/** The ticket once the person has answered. */
export function answered(call: TicketedCall<AgentTicket>, answer: Answer): AgentTicket {
  const { ticket } = call;
  const { agent = {} } = ticket;
  if (hasExpired(agent)) return { ...ticket, kind: "spent", approved: undefined, error: EXPIRED };
  const payload = "result" in answer ? (parseJson(toJsonText(answer.result)) ?? null) : payloadOf(agent, answer);
  const held = { ...ticket, agent: { ...agent, payload } };
  if ("approved" in answer && !answer.approved) return decide(held, answer);
  if (held.kind === "spent") return held;
  if (call.part.toolName !== QUESTION_TOOL) return { ...held, kind: "server", approved: undefined };
  const result = displayCopy("result" in answer ? answer.result : true) ?? null;
  return {
    ...held,
    kind: "spent",
    result: { ...resultBase(call), modelOutput: { type: "json", value: result }, result },
  };
}

/** Undefined cancels the interrupt. */
function payloadOf({ yesOrNo }: InterruptState, { approved, reason }: Decision): JsonValue | undefined {
  if (yesOrNo === undefined) return approved || undefined;
  if (yesOrNo === "boolean") return approved;
  if (yesOrNo === "approved") return { approved, ...(reason && { reason }) };
  const decision = { type: approved ? "approve" : "reject", ...(reason && { message: reason }) };
  return { decisions: Array.from({ length: yesOrNo }, () => decision) };
}

/** The tickets of the interrupts that a run answers. What the person has cancelled or moved on from is withdrawn. */
export function answersOf({ reported, order }: LocalRun): AgentTicket[] {
  return reported.flatMap((ticket: AgentTicket) => {
    const { agent, approved, error, stepId } = ticket;
    if (!agent) return [];
    const isWithdrawn = error?.code === "cancelled" || (approved && stepId !== order.conversation.leaf?.id);
    return isWithdrawn || hasExpired(agent) ? { ...ticket, agent: { ...agent, payload: undefined } } : ticket;
  });
}

/** The fields of a request that answer these interrupts. */
export function resumeFor(tickets: readonly AgentTicket[]): { resume?: object[]; command?: { resume: unknown } } {
  const resume = tickets.flatMap(({ interruptId, agent }) => {
    if (agent?.asCommand) return [];
    const { payload } = agent ?? {};
    return payload === undefined
      ? { interruptId, status: "cancelled" }
      : { interruptId, status: "resolved", ...(payload !== null && { payload }) };
  });
  // A command cannot cancel, and the graph would take any object for a yes unless it expects one.
  const commands = tickets.flatMap(({ interruptId, agent }) =>
    agent?.asCommand ? [[interruptId, agent.payload ?? payloadOf(agent, { approved: false }) ?? false]] : [],
  );
  const command = { resume: commands.length > 1 ? Object.fromEntries(commands) : commands[0]?.[1] };
  return { ...(resume.length > 0 && { resume }), ...(commands.length > 0 && { command }) };
}
