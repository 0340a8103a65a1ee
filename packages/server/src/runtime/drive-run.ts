import { nextCalls, type OpenCall, openCalls, unspent } from "#core/calls";
import { CopilotError } from "#core/errors";
import type { AssistantMessage, Message } from "#core/messages";
import type { LoopEnd, LoopEvent, Usage } from "../loop/contract.js";
import { runLoop } from "../loop/run-loop.js";
import type { Config } from "./config.js";
import { callHook, presentable, report } from "./failures.js";
import type { RunRequest } from "./read-run.js";
import type { RunEvents } from "./run-events.js";
import type { ThreadHold } from "./thread-hold.js";
import { createKeeper, type KeptTicket } from "./tickets.js";

export interface RunParts {
  config: Config;
  request: RunRequest;
  hold: ThreadHold;
  events: RunEvents;
  system: string | undefined;
  stop: AbortController;
}

type Ending = Pick<LoopEnd, "reason"> & { waiting: OpenCall<KeptTicket>[] };

/** Takes a run from RUN_STARTED to its last event. Each message is saved before it is reported whole. Never rejects. */
export async function driveRun({ config, request, hold, events, system, stop }: RunParts): Promise<void> {
  const { userId, threadId, runId, model, clientTools, omit, context } = request;
  const where = { userId, threadId, runId };
  const made: Message[] = [];
  const usage: Usage = { inputTokens: 0, outputTokens: 0, cachedInputTokens: 0, reasoningTokens: 0 };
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
    switch (event.type) {
      case "step-start":
        unfinished = event.step;
        hold.watch(event.step);
        return events.step(event);
      case "step-end":
        for (const field of Object.keys(usage) as (keyof Usage)[]) usage[field] += event.usage[field];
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
      case "request-start":
      case "request-end":
      case "tool-start":
        return;
      default:
        return events.step(event);
    }
  }

  async function reply(): Promise<void> {
    const { tools, maxSteps } = config;
    const { history: messages, tickets, answers, loadFile } = hold;
    const keeper = createKeeper(hold.changeTickets, config, events.tickets);
    const options = { messages, tickets, answers, keeper, loadFile, userId, signal: stop.signal, hideErrors: true };
    for await (const event of runLoop({ ...options, model, system, tools, clientTools, omit, context, maxSteps })) {
      await handle(event);
    }
    if (ending.reason === "max-steps") {
      throw new CopilotError("max_steps", `The assistant paused after ${maxSteps} steps. Send a message to go on.`);
    }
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
  if (failure) events.fail(failure);
  else events.finish(ending.reason === "stopped" ? "stopped" : nextCalls(ending.waiting));

  const outcome = failure || ending.reason === "max-steps" ? "failed" : ending.reason;
  const summary = { ...where, model: request.modelName, outcome, usage, messages: made } as const;
  if (!hold.replay) await callHook(config, () => config.onFinish?.(summary), where);
}
