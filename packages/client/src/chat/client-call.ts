import { untilAborted } from "#core/abort";
import { toCopilotError } from "#core/errors";
import { filesOf } from "#core/files/file-parts";
import { findAttachment } from "#core/files/load-files";
import { newId } from "#core/ids";
import type { ToolMessage } from "#core/messages";
import { inRequest } from "#core/projection/in-request";
import type { Answer, OpenCall, TicketedCall } from "#core/tools/calls";
import { displayCopy } from "#core/tools/display-copy";
import { denial, errorResult, resultBase } from "#core/tools/results";
import { checkCall, failedOutcome, runTool, type ToolOutcome } from "#core/tools/run-tool";
import { limitsOf } from "../connection/settings.js";
import type { Conversation } from "../conversation/conversation.js";
import { notesOf } from "../conversation/notes.js";
import { eventCall } from "../events/copilot-event.js";
import { fitResult } from "../files/fit-image.js";
import { loadFileCode } from "../files/load-file-code.js";
import { expectPageLoad, saveIdOf } from "../history/page-load.js";
import type { CallProgress, ClientToolContext } from "../tools/client-tool.js";
import type { Consents } from "../tools/consent.js";
import { allow, isAllowed, renewPermissions } from "../tools/permissions.js";
import type { Engine } from "./engine.js";
import { contextFor } from "./message-context.js";

const NOT_SHARED: CallProgress = { text: "Not shared: the person had not answered yet, so nothing was sent." };

/** Runs a client call and adds its result. False if it waits for the person, or another tab took it. */
export async function runClientCall(
  engine: Engine,
  conversation: Conversation,
  consents: Consents,
  call: TicketedCall,
  signal: AbortSignal,
  answer: Answer | undefined,
): Promise<boolean> {
  const definition = engine.tools.get(call.part.toolName);
  const checked = await untilAborted(() => checkCall(definition, call.part), signal).catch((thrown) =>
    failedOutcome(call, thrown),
  );
  if (signal.aborted || (!answer && "args" in checked && (checked.needsApproval || !definition?.execute))) return false;

  async function settle(): Promise<ToolOutcome> {
    if (answer && "approved" in answer && !answer.approved)
      return { message: errorResult(call, denial(answer.reason)) };
    if (!("args" in checked)) return checked;
    const { context, finish } = openContext(engine, conversation, consents, call, signal);
    // The latest render's closure, which may be newer than the one that was checked.
    const tool = engine.tools.get(call.part.toolName) ?? definition;
    const execute = (args: unknown): unknown =>
      answer && "result" in answer ? answer.result : tool?.execute?.(args, context);
    const outcome = await runTool({ ...tool, execute }, call, checked.args, context, true);
    const progress = finish();
    if (signal.aborted && progress && outcome.message.error?.code === "cancelled") return { message: progress };
    // The card of a call that failed or was denied keeps what it showed.
    if (outcome.error && progress?.result) outcome.message.result = progress.result;
    const laterCalls = conversation.openCalls().filter(({ stepId }) => stepId === call.stepId).length - 1;
    return fitResult(
      outcome.message,
      limitsOf(engine.options),
      conversation.tree.results(call.stepId),
      laterCalls,
      engine.options,
    ).then(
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
export async function resumeCall(
  engine: Engine,
  conversation: Conversation,
  consents: Consents,
  signal: AbortSignal,
  how: "load" | "continue",
): Promise<boolean> {
  const saved = conversation.view.progress;
  const call = conversation.openCalls().find((open) => resultBase(open).id === saved?.id);
  const tool = call && engine.tools.get(call.part.toolName);
  if (!call || !tool?.afterLoad || saved?.modelOutput.type !== "text") return true;
  const { text } = saved.modelOutput;
  const progress = { text, result: saved.result, state: saved.resume?.state, continuesAfterLoad: how === "load" };

  const work = async (): Promise<void> => {
    const { context, finish } = openContext(engine, conversation, consents, call, signal);
    try {
      const { args } = await checkCall(tool, call.part);
      signal.throwIfAborted();
      const result = resultOf(call, (await tool.afterLoad?.(args, progress, context)) ?? progress, true);
      await conversation.setProgress({
        ...result,
        ...contextFor(engine, conversation),
      });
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

function resultOf(call: OpenCall, { text, result }: CallProgress, isWhole = false): ToolMessage {
  const error = isWhole ? {} : { error: { code: "cancelled", message: text } as const };
  const shown = result === undefined ? {} : { result: displayCopy(result) };
  return { ...resultBase(call), modelOutput: { type: "text", text }, ...shown, ...error };
}

/** What a running tool can do. `finish` ends its right to save progress, and gives the last that it saved. */
function openContext(
  engine: Engine,
  conversation: Conversation,
  consents: Consents,
  call: OpenCall,
  signal: AbortSignal,
): { context: ClientToolContext; finish(): ToolMessage | undefined } {
  let progress: CallProgress | undefined;
  let finished = false;
  const about = { threadId: conversation.id, call: eventCall(call) };

  async function saveProgress(next: CallProgress | undefined): Promise<boolean> {
    if (finished) return false;
    progress = next;
    renewPermissions(conversation.id);
    const resume = next?.state === undefined ? undefined : { resume: { id: newId(), state: next.state } };
    const result = next && { ...resultOf(call, next, next.continuesAfterLoad && !resume), ...resume };
    // Both writes begin at once, since the page may already be on its way out.
    const isExpected = expectPageLoad(next?.continuesAfterLoad ? result : undefined);
    return (await conversation.setProgress(result)) && (isExpected || !next?.continuesAfterLoad);
  }

  /** An attachment may be older than the pages that were read. */
  const reach = (id: string): Promise<void> =>
    conversation.readEarlier(() => conversation.branch.messages.flatMap(filesOf).some((file) => file.id === id));

  const context: ClientToolContext = {
    signal,
    toolCallId: call.toolCallId,
    threadId: conversation.id,
    messages: conversation.branch.messages,
    notes: notesOf(() => conversation),
    saveProgress,
    reportStep: (step) => engine.emit({ ...step, ...about, type: "step" }),
    getAttachment: (id) =>
      reach(id).then(() => findAttachment(conversation.branch.messages, id, conversation.loadFile)),
    getOriginal: (id) =>
      reach(id)
        .then(loadFileCode)
        .then((code) => code.findOriginal(engine, conversation, id)),
    isInRequest(toolCallId) {
      const { messages } = conversation.branch;
      const [whole, sent] = [messages, inRequest(messages, conversation.view.omit)].map(
        (some) =>
          some.findLast((one): one is ToolMessage => one.role === "tool" && one.toolCallId === toolCallId)?.modelOutput,
      );
      return whole !== undefined && JSON.stringify(sent) === JSON.stringify(whole);
    },
    async askConsent(question) {
      const { topic, evenIfAllowed } = question;
      if (!evenIfAllowed && isAllowed(conversation.id, topic)) return { share: true };
      const before = progress;
      if (!before) await saveProgress(NOT_SHARED);
      const asking = consents.ask(question, signal);
      engine.emit({ ...about, type: "question", topic });
      const answer = await asking;
      if (answer.share) allow(conversation.id, [...(answer.forThisChat ? [topic] : []), ...(answer.alsoAllow ?? [])]);
      engine.emit({ ...about, type: "answer", topic, answer: { approved: answer.share } });
      if (!before) await saveProgress(undefined);
      return answer;
    },
  };

  function finish(): ToolMessage | undefined {
    finished = true;
    if (progress?.continuesAfterLoad) expectPageLoad(undefined);
    return progress && resultOf(call, progress);
  }

  return { context, finish };
}
