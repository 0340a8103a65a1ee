import { CopilotError } from "#core/errors";
import type { AssistantMessage, Message, Usage } from "#core/messages";
import { nextCalls, type OpenCall, openCalls, type Ticket, unspent } from "#core/tools/calls";
import { directStep } from "#core/tools/direct-call";
import { withPageGuide } from "../guide/page-guide.js";
import type { LoopEnd, LoopEvent, LoopOptions, TicketWriter } from "../loop/contract.js";
import { runLoop } from "../loop/run-loop.js";
import { totalUsage } from "../loop/tokens.js";
import { serverTool } from "../loop/tools/server-calls.js";
import type { CallerConfig } from "./config.js";
import { callHook, presentable, report } from "./failures.js";
import type { RunRequest } from "./read-run.js";
import { contextOfRun } from "./request-context.js";
import type { RunEvents } from "./run-events.js";
import type { RunTrace } from "./telemetry.js";
import type { ThreadHold } from "./thread-hold.js";
import { createTicketWriter, type KeptTicket } from "./tickets.js";

interface RunParts {
  config: CallerConfig;
  request: RunRequest;
  hold: ThreadHold;
  events: RunEvents;
  system: string | undefined;
  stop: AbortController;
  /** Called just before the last event. */
  onEnd(): void;
  trace?: RunTrace;
  onSent?: LoopOptions["onSent"];
}

type Ending = Pick<LoopEnd, "reason"> & { waiting: OpenCall<KeptTicket>[] };

/** Takes a run from RUN_STARTED to its last event. Each message is saved before it is reported whole. Never rejects. */
export async function driveRun(parts: RunParts): Promise<void> {
  const { config, request, hold, events, system, stop, onEnd, trace, onSent } = parts;
  const { userId, threadId, runId, model, clientTools, omit } = request;
  const where = { userId, threadId, runId };
  const made: Message[] = [];
  const usages: Usage[] = [];
  const began = performance.now();
  let firstOutputAt: number | undefined;
  let ending: Ending = { reason: "stopped", waiting: [] };
  let failure: CopilotError | undefined;
  let unfinished: AssistantMessage | undefined;

  /** The loop is stopped, not left, so that each of its calls still gets its result. */
  function fail(thrown: unknown): void {
    if (!failure) void report(config, thrown, where);
    failure ??= presentable(thrown);
    stop.abort();
  }

  async function keep(message: Message): Promise<void> {
    made.push(message);
    await hold.save(message).catch(fail);
  }

  async function keepStep(step: AssistantMessage): Promise<void> {
    unfinished = undefined;
    await keep(step);
    events.endStep(step);
  }

  function handle(event: LoopEvent): Promise<void> | void {
    trace?.record(event);
    switch (event.type) {
      case "step-start":
        firstOutputAt ??= performance.now();
        unfinished = event.step;
        hold.watch(event.step);
        return events.step(event);
      case "step-end":
        return keepStep(event.step);
      case "tool-result": {
        const { message, error } = event.outcome;
        if (error) void report(config, error, where);
        return keep(message).then(() => events.result(message));
      }
      case "warning":
        void callHook(config, () => config.onWarning?.(event.warning, where), where);
        // The provider's remarks are about the server's settings, which the person cannot change.
        return event.warning.code === "provider_warning" ? undefined : events.step(event);
      case "end":
        ending = event;
        return;
      case "request-end": {
        const { usage, error } = event;
        if (usage) usages.push(usage);
        // The run may go on without the summary, and the host should hear why.
        if (error && event.request.purpose === "summary") void report(config, error, where);
        return;
      }
      case "before-step":
      case "request-start":
      case "tool-start":
        return;
      default:
        return events.step(event);
    }
  }

  async function reply(): Promise<void> {
    const { tools, maxSteps, prepareStep, limits } = config;
    const { history: messages, tickets, answers, loadFile, loadEarlier } = hold;
    const ticketWriter = createTicketWriter(hold.changeTickets, config, events.tickets);
    const direct = request.historyOwner === "server" && directStep(messages.at(-1));
    if (direct) return handOver(direct.step, direct.ticket, ticketWriter);
    if (hold.warning) handle({ type: "warning", warning: hold.warning });
    const thread = { messages, tickets, answers, ticketWriter, loadFile, loadEarlier };
    const options: LoopOptions = {
      ...thread,
      ...{ userId, model, tools, clientTools, omit, maxSteps },
      context: contextOfRun(request, messages),
      system: config.pageGuide === false ? system : withPageGuide(system, clientTools),
      maxCalls: limits.calls,
      prepareStep: prepareStep && ((step) => prepareStep({ ...step, ...where })),
      shortens: true,
      hideErrors: true,
      signal: stop.signal,
      onDelta: events.delta,
      onSent,
    };
    for await (const event of runLoop(options)) await handle(event);
    if (ending.reason === "max-steps") {
      throw new CopilotError("max_steps", `The assistant paused after ${maxSteps} steps. Send a message to go on.`);
    }
  }

  /** Only the Runtime adds steps to a history of its own, also the step of a direct call. */
  async function handOver(step: AssistantMessage, ticket: Ticket, writer: TicketWriter): Promise<void> {
    const waiting = unspent(openCalls([step], [ticket]));
    if (waiting.some(({ part }) => serverTool(config, part.toolName))) {
      throw new CopilotError("invalid_request", "Only a model can call a tool of the server's.");
    }
    await writer.issue(waiting);
    await keep(step);
    events.replay(step);
    ending = { reason: "waiting", waiting };
  }

  async function replay(messages: Message[]): Promise<void> {
    messages.forEach(events.replay);
    const reason = messages.findLast((message) => message.role === "assistant")?.finishReason;
    const waiting = unspent(openCalls(hold.history, hold.tickets));
    if (reason === "stopped") return;
    if (!reason || (reason === "tool-calls" && !waiting.length)) {
      throw new CopilotError("stream_interrupted", "The reply to this request broke off. Ask again with a new runId.");
    }
    ending = { reason: waiting.length ? "waiting" : "done", waiting };
  }

  events.start();
  await (hold.replay ? replay(hold.replay) : reply()).catch(fail);
  if (unfinished) await keepStep(unfinished);
  // Before the last event, since the client may answer it with the next run at once.
  await hold.close().catch(fail);
  onEnd();
  if (failure) events.fail(failure);
  else events.finish(ending.reason === "stopped" ? "stopped" : nextCalls(ending.waiting));

  const outcome = failure || ending.reason === "max-steps" ? "failed" : ending.reason;
  const now = performance.now();
  const timing = { firstOutputMs: Math.round((firstOutputAt ?? now) - began), totalMs: Math.round(now - began) };
  const summary = {
    ...where,
    model: request.modelName,
    outcome,
    usage: totalUsage(usages),
    timing,
    messages: made,
  } as const;
  await callHook(config, () => trace?.end(summary, failure), where);
  if (!hold.replay) await callHook(config, () => config.onFinish?.(summary), where);
}
