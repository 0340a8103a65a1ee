import { untilAborted } from "#core/abort";
import { toCopilotError } from "#core/errors";
import type { Answer, TicketedCall } from "#core/tools/calls";
import { denial, errorResult, resultBase } from "#core/tools/results";
import { checkCall, executeCall, failedOutcome, type ToolOutcome } from "#core/tools/run-tool";
import { limitsOf } from "../connection/settings.js";
import { fitResult } from "../files/fit-image.js";
import { saveIdOf } from "../history/page-load.js";
import { contextFor } from "./message-context.js";
import { type CallSetting, openContext, resultOf } from "./tool-context.js";

/** Runs a client call and adds its result. False if it waits for the person, or another tab took it. */
export async function runClientCall(turn: CallSetting, call: TicketedCall, answer?: Answer): Promise<boolean> {
  const { engine, conversation, signal } = turn;
  const definition = engine.tools.get(call.part.toolName);
  const checked = await untilAborted(() => checkCall(definition, call.part), signal).catch((thrown) =>
    failedOutcome(call, thrown),
  );
  if (signal.aborted || (!answer && "args" in checked && (checked.needsApproval || !definition?.execute))) return false;

  async function settle(): Promise<ToolOutcome> {
    if (answer && "approved" in answer && !answer.approved)
      return { message: errorResult(call, denial(answer.reason)) };
    if (!("args" in checked)) return checked;
    const { context, finish } = openContext(turn, call);
    // The latest render's closure, which may be newer than the one that was checked.
    const tool = engine.tools.get(call.part.toolName) ?? definition;
    const execute = (args: unknown): unknown =>
      answer && "result" in answer ? answer.result : tool?.execute?.(args, context);
    const outcome = await executeCall({ ...tool, execute }, call, checked.args, context, true);
    const progress = finish();
    if (signal.aborted && progress && outcome.message.error?.code === "cancelled") return { message: progress };
    // The card of a call that failed or was denied keeps what it showed.
    if (outcome.error && progress?.result) outcome.message.result = progress.result;
    const laterCalls = conversation.openCalls().filter(({ stepId }) => stepId === call.stepId).length - 1;
    const earlier = conversation.tree.results(call.stepId);
    return fitResult(outcome.message, limitsOf(engine.options), earlier, laterCalls, engine.options).then(
      (message) => ({ ...outcome, message }),
      (thrown) => failedOutcome(call, thrown, "invalid_image", "The tool ran, but its image cannot be scaled: "),
    );
  }

  return engine.backend.withTicket({ conversation, sink: conversation.sink }, call.ticket, async () => {
    const { message, error } = await settle();
    // A no from the person is an answer, not a fault.
    if (error && error.code !== "denied") engine.report(error);
    await engine.settle();
    conversation.add({ ...message, ...contextFor(engine, conversation) });
    if (conversation.view.progress) await conversation.flush().then(() => conversation.setProgress(undefined));
  });
}

/**
 * Lets the tool of a call that began in an earlier page go on with it. If it cannot, the saved progress stands.
 * False if another tab has taken the call up.
 */
export async function resumeCall(turn: CallSetting, how: "load" | "continue"): Promise<boolean> {
  const { engine, conversation, signal } = turn;
  const saved = conversation.view.progress;
  const call = conversation.openCalls().find((open) => resultBase(open).id === saved?.id);
  const tool = call && engine.tools.get(call.part.toolName);
  if (!call || !tool?.afterLoad || saved?.modelOutput.type !== "text") return true;
  const { text } = saved.modelOutput;
  const progress = { text, result: saved.result, state: saved.resume?.state, continuesAfterLoad: how === "load" };

  const work = async (): Promise<void> => {
    const { context, finish } = openContext(turn, call);
    try {
      const { args } = await checkCall(tool, call.part);
      signal.throwIfAborted();
      const result = resultOf(call, (await tool.afterLoad?.(args, progress, context)) ?? progress, true);
      await conversation.setProgress({ ...result, ...contextFor(engine, conversation) });
    } catch (thrown) {
      if (!signal.aborted) engine.report(toCopilotError(thrown, "tool_failed"));
      if (!conversation.view.progress) await conversation.setProgress(saved);
    } finally {
      finish();
    }
  };
  const goOn = async (): Promise<boolean> => {
    if (saveIdOf(conversation.view.progress) !== saveIdOf(saved) || conversation.tree.get(saved.id)) return false;
    await (engine.backend.withTicketAgain?.({ conversation, sink: conversation.sink }, call, work) ?? work());
    return true;
  };
  // Where there are no locks, progress is saved for one tab only.
  const locks: LockManager | undefined = globalThis.navigator?.locks;
  return locks ? locks.request(`sightline-call ${saved.id}`, { signal }, goOn) : goOn();
}
