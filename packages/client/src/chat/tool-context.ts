import { filesOf } from "#core/files/file-parts";
import { findAttachment } from "#core/files/load-files";
import { newId } from "#core/ids";
import type { ToolMessage } from "#core/messages";
import { inRequest } from "#core/projection/in-request";
import type { OpenCall } from "#core/tools/calls";
import { displayCopy } from "#core/tools/display-copy";
import { resultBase } from "#core/tools/results";
import type { Conversation } from "../conversation/conversation.js";
import { notesOf } from "../conversation/notes.js";
import { eventCall } from "../events/copilot-event.js";
import { loadFileCode } from "../files/load-file-code.js";
import { expectPageLoad } from "../history/page-load.js";
import type { CallProgress, ClientToolContext } from "../tools/client-tool.js";
import type { Consents } from "../tools/consent.js";
import { allow, isAllowed, renewPermissions } from "../tools/permissions.js";
import type { Engine } from "./engine.js";

const NOT_SHARED: CallProgress = { text: "Not shared: the person had not answered yet, so nothing was sent." };

/** The turn in which a call runs. */
export interface CallSetting {
  engine: Engine;
  conversation: Conversation;
  consents: Consents;
  signal: AbortSignal;
}

/** A call's progress as its result. Unless `isWhole`, it says that the call was cut short. */
export function resultOf(call: OpenCall, { text, result }: CallProgress, isWhole = false): ToolMessage {
  const error = isWhole ? {} : { error: { code: "cancelled", message: text } as const };
  const shown = result === undefined ? {} : { result: displayCopy(result) };
  return { ...resultBase(call), modelOutput: { type: "text", text }, ...shown, ...error };
}

/** What a running tool can do. `finish` ends its right to save progress, and gives the last that it saved. */
export function openContext(
  { engine, conversation, consents, signal }: CallSetting,
  call: OpenCall,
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
