import { toCopilotError } from "#core/errors";
import { findAttachment } from "#core/files";
import type { AssistantMessage, ToolCallPart, ToolMessage } from "#core/messages";
import { applyOmissions } from "#core/omissions";
import {
  type Call,
  checkCall,
  errorResult,
  failedOutcome,
  NOT_STARTED,
  runTool,
  type ToolOutcome,
  untilAborted,
} from "#core/run-tool";
import { type Chat, type Engine, publish, report } from "../chat.js";
import { limitsOf } from "../copilot/options.js";
import { fitResult } from "../files/fit-image.js";
import { fileLoader } from "../files/load-file.js";
import type { Ticket } from "../history/history.js";
import { notesOf, saveMessage } from "../record.js";
import { branchOf, openCalls } from "../snapshot.js";
import type { ClientToolContext } from "../tools/client-tool.js";
import { askConsent } from "../tools/consent.js";
import { contextChange } from "./context.js";
import { issueTicket, takeTicket } from "./tickets.js";

/** The person's yes to a call: plain approval, or the result itself for a tool that asks them. */
export type Go = { result: unknown } | "approved";

/** Runs calls in order, each after the page shows the one before. It stops at the first that waits for the person. */
export async function runCalls(
  engine: Engine,
  chat: Chat,
  step: AssistantMessage,
  calls: ToolCallPart[],
  signal: AbortSignal,
): Promise<void> {
  for (const [at, part] of calls.entries()) {
    const queued = calls.slice(at + 1).map(({ toolCallId }) => toolCallId);
    if (signal.aborted) addResult(engine, chat, errorResult({ step, part }, NOT_STARTED));
    else if (!(await runCall(engine, chat, { step, part, queued }, signal))) return;
  }
}

/** False if the call now waits for the person, or another tab took it. */
export async function runCall(
  engine: Engine,
  chat: Chat,
  call: Call & Pick<Ticket, "queued">,
  signal: AbortSignal,
  go?: Go,
): Promise<boolean> {
  const { step, part, queued } = call;
  const ticket = { stepId: step.id, toolCallId: part.toolCallId };
  // The call is written before it runs, so that a reload can tell that it may have.
  await engine.saver.flush(chat.id);

  const definition = engine.tools.get(part.toolName);
  let checked: Awaited<ReturnType<typeof checkCall>> | undefined;
  let outcome: ToolOutcome | undefined;
  try {
    checked = await untilAborted(() => checkCall(definition, part), signal);
  } catch (thrown) {
    outcome = signal.aborted ? { message: errorResult(call, NOT_STARTED) } : failedOutcome(call, thrown);
  }
  if (checked && !go && (checked.needsApproval || !definition?.execute)) {
    await issueTicket(engine, chat, { ...ticket, queued });
    return false;
  }
  if (!go && engine.history.owner === "server" && !(await takeTicket(engine, chat, ticket))) return false;

  outcome ??= await execute(engine, chat, call, checked?.args, signal, go);
  // A no from the person is an answer, not a fault.
  if (outcome.error && outcome.error.code !== "denied") report(engine, outcome.error);
  await engine.settle();
  addResult(engine, chat, { ...outcome.message, ...contextChange(engine, chat) });
  return true;
}

async function execute(
  engine: Engine,
  chat: Chat,
  call: Call,
  args: unknown,
  signal: AbortSignal,
  go?: Go,
): Promise<ToolOutcome> {
  const { toolName, toolCallId } = call.part;
  const definition = engine.tools.get(toolName);
  const context: ClientToolContext = {
    signal,
    toolCallId,
    threadId: chat.id,
    getAttachment: (id) => findAttachment(branchOf(chat).messages, id, fileLoader(engine, chat)),
    askConsent: (question) => askConsent(engine, chat, question, signal),
    notes: notesOf(engine, () => chat),
    isInRequest: (id) =>
      applyOmissions(branchOf(chat).messages, chat.view.omit).some(
        (one) => one.role === "tool" && one.toolCallId === id,
      ),
    saveProgress: async () => false,
  };

  function handler(checked: unknown): unknown {
    if (typeof go === "object") return go.result;
    if (!definition?.execute) throw new Error(`The tool "${toolName}" got no answer from the person.`);
    return definition.execute(checked, context);
  }

  const outcome = await runTool(
    { execute: handler, toModelOutput: definition?.toModelOutput },
    call,
    args,
    context,
    true,
  );
  const step = chat.tree.get(call.step.id) as AssistantMessage;
  try {
    const limits = limitsOf(engine.options);
    return {
      ...outcome,
      message: await fitResult(outcome.message, limits, chat.tree.results(step.id), openCalls(chat, step).length - 1),
    };
  } catch (thrown) {
    return failedOutcome(
      call,
      toCopilotError(thrown, "invalid_image", "The tool ran, but its image cannot be scaled: "),
    );
  }
}

export function addResult(engine: Engine, chat: Chat, result: ToolMessage): void {
  saveMessage(engine, chat, result);
  publish(engine, chat);
}
