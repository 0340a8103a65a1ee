import { CopilotError, type ErrorCode, messageOf } from "#core/errors";
import { newId } from "#core/ids";
import { applyPatch } from "#core/json-patch";
import { type JsonValue, toolCallsOf } from "#core/messages";
import type { OpenCall } from "#core/tools/calls";
import { resultBase } from "#core/tools/results";
import type { RunResult } from "../backend.js";
import type { LocalReader, LocalRun } from "../browser/local-run.js";
import { malformed } from "../stream/read-events.js";
import { followAgentState } from "./agent-state.js";
import type { AgentTicket } from "./agent-ticket.js";
import { type AgentEvent, checkEvent } from "./events.js";
import { answersOf, fromLangGraph, heldBackCall, type Pause, questionOf, ticketFor } from "./interrupts.js";
import { createMessages, type TextKind } from "./messages.js";
import { QUESTION_TOOL } from "./question-tool.js";
import { createSteps } from "./steps.js";

type EventOf<Type> = Extract<AgentEvent, { type: Type }>;
type TextEvent = { type: string } & Partial<Record<"messageId" | "delta" | "role", string | null>>;

/** A hint for drawing state early. The state itself follows. */
const STATE_HINT = "PredictState";

/** An agent has no cap on steps that we know of, as our Runtime has in `maxSteps`. */
const MAX_RUNS = 25;
/** By the signal of their turn. */
const runCounts = new WeakMap<AbortSignal, number>();

export function readAgent(run: LocalRun): LocalReader {
  const { order, reply } = run;
  const { conversation, sink, tools, warn, signal } = order;
  const issue: (ticket: AgentTicket) => Promise<void> = run.tickets.issue;
  const answers = answersOf(run);
  const isClientTool = (toolName: string): boolean => tools.some(({ name }) => name === toolName);
  const { leaf } = conversation;
  const onlyResumes = answers.some(({ agent }) => agent?.onlyResumes);
  /** The agent only closes its interrupts, and has yet to read the person's message or a client tool's result. */
  let hasUnreadInput = onlyResumes && leaf?.role === "user";
  const steps = createSteps(order, { early: hasUnreadInput || undefined });
  /** The calls of the step at which such a run goes on. It starts that step again, and may repeat any of its own. */
  const checkpoint = onlyResumes && leaf?.role === "assistant" ? toolCallsOf(leaf) : [];
  const resumed = [...answers, ...checkpoint.filter(({ toolName }) => !isClientTool(toolName))];
  const messages = createMessages(
    order,
    steps,
    resumed.map(({ toolCallId }) => toolCallId),
  );
  const state = followAgentState(order, steps, answers.length > 0);
  const customPauses: Pause[] = [];
  const notFromAssistant = new Set<string>();
  /** A chunk without an id continues the one before. */
  const latest = { text: "", reasoning: "", call: "" };
  const chunkedCalls = new Set<string>();

  function cannotShow(what: string): void {
    warn({ code: "not_shown", message: `The agent sent something that this chat cannot show (${what}).` });
  }

  function readText(event: TextEvent): void {
    const kind: TextKind = event.type.startsWith("TEXT") ? "text" : "reasoning";
    const starts = event.type.endsWith("START");
    const id = event.messageId ?? ((!starts && latest[kind]) || newId());
    latest[kind] = id;
    if (kind === "text" && event.role && event.role !== "assistant") notFromAssistant.add(id);
    if (notFromAssistant.has(id)) {
      if (event.delta) cannotShow("a message that is not the assistant's");
      return;
    }
    if (starts) messages.startText(kind, id, (event as EventOf<"TEXT_MESSAGE_START">).metadata);
    if (event.delta) messages.appendText(kind, id, event.delta);
  }

  async function startCall(event: Omit<EventOf<"TOOL_CALL_START">, "type">): Promise<void> {
    const { toolCallId, toolCallName, parentMessageId, metadata } = event;
    const slot = messages.startCall(toolCallId, toolCallName, parentMessageId ?? undefined, metadata);
    if (slot && isClientTool(toolCallName)) await issue({ stepId: slot.stepId, toolCallId, kind: "client" });
  }

  async function readCallChunk({ toolCallName, parentMessageId, ...event }: EventOf<"TOOL_CALL_CHUNK">): Promise<void> {
    const toolCallId = event.toolCallId ?? latest.call;
    latest.call = toolCallId;
    if (toolCallName && !chunkedCalls.has(toolCallId)) {
      chunkedCalls.add(toolCallId);
      await startCall({ toolCallId, toolCallName, parentMessageId });
    }
    messages.appendArguments(toolCallId, event.delta ?? "");
  }

  function readActivity(event: EventOf<"ACTIVITY_SNAPSHOT" | "ACTIVITY_DELTA">): void {
    const { messageId: id, activityType: name } = event;
    const held = steps.activity("activity", id)?.output;
    let output: JsonValue | undefined;
    try {
      if (event.type === "ACTIVITY_DELTA") output = applyPatch(held ?? {}, event.patch);
      else output = event.replace === false ? (held ?? event.content) : event.content;
    } catch (thrown) {
      throw malformed(`in ACTIVITY_DELTA, ${messageOf(thrown)}`);
    }
    steps.putActivity({ type: "activity", id, name, status: "done", output });
  }

  function readSubagent(event: Extract<AgentEvent, { subagentRunId: string }>): void {
    const { type, subagentRunId: id, name, description, result, message, outcome } = event;
    const isAtWork = type === "SUBAGENT_STARTED" || outcome?.type === "suspended";
    const status = isAtWork ? "running" : type === "SUBAGENT_ERROR" ? "failed" : "done";
    const held = steps.activity("activity", id);
    const input = description ?? held?.input ?? null;
    steps.putActivity({
      type: "activity",
      id,
      name: name ?? held?.name ?? id,
      status,
      input,
      output: result ?? message ?? null,
    });
  }

  /** Gives each open call to whoever must act on it: the person, a client tool, or the agent itself. */
  async function finish({ outcome, result }: EventOf<"RUN_FINISHED">): Promise<void> {
    state.end();
    if (result != null)
      steps.putActivity({ type: "activity", id: newId(), name: "result", status: "done", output: result });
    if (outcome?.type === "cancelled") return steps.close("stopped");
    steps.commit();

    const pauses: Pause[] = outcome?.interrupts?.length ? outcome.interrupts : customPauses;
    const isOpen = (id?: string | null): boolean =>
      conversation.leaf?.role === "assistant" &&
      conversation.leaf.content.some((part) => "toolCallId" in part && part.toolCallId === id) &&
      !conversation.tree.results(conversation.leaf.id).some(({ toolCallId }) => toolCallId === id);
    const asked = new Map<string, Pause>();
    for (const pause of pauses) {
      const question = questionOf(pause);
      const heldBack = isOpen(pause.toolCallId) ? undefined : heldBackCall(pause);
      if (heldBack) steps.addBesideCalls(heldBack);
      steps.commit();
      const isOnCall = question.yesOrNo && isOpen(pause.toolCallId) && !asked.has(pause.toolCallId ?? "");
      const toolCallId = (isOnCall && pause.toolCallId) || newId();
      asked.set(toolCallId, pause);
      if (isOnCall) continue;
      steps.addBesideCalls({
        type: "tool-call",
        toolCallId,
        toolName: QUESTION_TOOL,
        arguments: JSON.stringify(question),
      });
      steps.commit();
    }
    steps.close("stop");

    const open: OpenCall<AgentTicket>[] = conversation.openCalls();
    const pending = outcome?.pendingToolCallIds ?? [];
    const isOurs = ({ toolCallId, part, ticket, stepId }: OpenCall<AgentTicket>): boolean =>
      // A client call of an earlier run has had its turn, unless it only waited for the agent's approval.
      (steps.own.includes(stepId) || Boolean(ticket?.agent)) &&
      (pending.includes(toolCallId) || isClientTool(part.toolName));
    const waits = open.some((call) => call.runnable && (asked.has(call.toolCallId) || isOurs(call)));
    for (const call of open) {
      const { stepId, toolCallId, runnable, ticket } = call;
      const pause = asked.get(toolCallId);
      if (pause) await issue(ticketFor(call, pause, reply.threadId));
      else if (runnable && isOurs(call)) await issue({ stepId, toolCallId, kind: "client" });
      else if (runnable && waits) await issue({ stepId, toolCallId, kind: "server", agent: {} });
      else if (steps.own.includes(stepId) || ticket?.agent) leaveToAgent(call);
    }
    if (!waits) steps.splitAnswer();
    // It has run its own calls, and stopped for results that it was sent but did not read.
    if (!waits && !steps.own.length && checkpoint.some(({ toolName }) => isClientTool(toolName))) hasUnreadInput = true;
    steps.commit();
  }

  /** Many agents never report the result of a tool of their own. One that comes later replaces this note. */
  function leaveToAgent(call: OpenCall): void {
    steps.change({ stepId: call.stepId, at: call.step.content.indexOf(call.part) }, {}, { unreported: true });
    sink.add({ ...resultBase(call), modelOutput: { type: "text", text: "" } });
  }

  async function read(event: AgentEvent): Promise<void> {
    switch (event.type) {
      case "TEXT_MESSAGE_START":
      case "TEXT_MESSAGE_CONTENT":
      case "TEXT_MESSAGE_CHUNK":
      case "REASONING_MESSAGE_START":
      case "REASONING_MESSAGE_CONTENT":
      case "REASONING_MESSAGE_CHUNK":
      case "THINKING_TEXT_MESSAGE_START":
      case "THINKING_TEXT_MESSAGE_CONTENT":
        return readText(event);
      case "REASONING_ENCRYPTED_VALUE":
        return messages.encrypt(event.subtype, event.entityId, event.encryptedValue);
      case "TOOL_CALL_START":
        return startCall(event);
      case "TOOL_CALL_ARGS":
        return messages.appendArguments(event.toolCallId, event.delta);
      case "TOOL_CALL_END":
        return messages.endCall(event.toolCallId);
      case "TOOL_CALL_CHUNK":
        return readCallChunk(event);
      case "TOOL_CALL_RESULT":
        chunkedCalls.delete(event.toolCallId);
        return messages.addResult(event.toolCallId, event.content, event.messageId ?? undefined);
      case "MESSAGES_SNAPSHOT":
        return messages.reconcile(event.messages);
      case "STATE_SNAPSHOT":
        return state.replace(event.snapshot);
      case "STATE_DELTA":
        return state.patch(event.delta);
      case "ACTIVITY_SNAPSHOT":
      case "ACTIVITY_DELTA":
        return readActivity(event);
      case "SUBAGENT_STARTED":
      case "SUBAGENT_FINISHED":
      case "SUBAGENT_ERROR":
        return readSubagent(event);
      case "CUSTOM":
        if (event.name === "on_interrupt") customPauses.push(fromLangGraph(event.value, event.rawEvent, newId()));
        else if (event.name !== STATE_HINT) cannotShow(event.name);
        return;
      case "RUN_FINISHED":
        await finish(event);
        reply.outcome = { type: event.outcome?.type ?? "success" };
        return;
      case "RUN_ERROR":
        throw new CopilotError(
          (event.code as ErrorCode) ?? "runtime_error",
          event.message ?? "The run failed. Try again.",
        );
    }
  }

  async function conclude(): Promise<RunResult> {
    const runs = (runCounts.get(signal) ?? 0) + 1;
    runCounts.set(signal, runs);
    if (runs >= MAX_RUNS && !conversation.endsWithAnswer()) {
      throw new CopilotError("max_steps", `The assistant was paused after ${runs} steps. Continue if it should go on.`);
    }
    return hasUnreadInput ? "again" : "done";
  }

  return {
    conclude,
    async handle(given) {
      const event = checkEvent(given);
      if (event) await read(event);
      else cannotShow(given.type);
      reply.addedStep = steps.own.length > 0;
    },
    close(reason) {
      if (reply.started && !reply.outcome) state.end();
      steps.close(reason && "stopped");
    },
  };
}
