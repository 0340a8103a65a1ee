import { CopilotError, toCopilotError, type Warning } from "#core/errors";
import { filesOf } from "#core/files/file-parts";
import { newId, timeAfter } from "#core/ids";
import { textOf, type UserMessage } from "#core/messages";
import { type Answer, type CallRef, isSameCall, type OpenCall, type TicketedCall } from "#core/tools/calls";
import type { Conversation } from "../conversation/conversation.js";
import { type ChatEvent, eventCall } from "../events/copilot-event.js";
import type { Consents } from "../tools/consent.js";
import type { Composer, QueuedMessage } from "./composer.js";
import type { Engine } from "./engine.js";
import { loadTurnCode } from "./load-turn-code.js";
import { isMissingFrom } from "./mentions.js";
import { contextFor } from "./message-context.js";
import type { recoveryFor, WayOut } from "./recovery.js";

export type TurnState =
  | { phase: "idle" }
  /** `skippedStepId`: the step that the turn goes on from without running its open calls. */
  | { phase: "running"; stop: AbortController; skippedStepId?: string }
  | {
      phase: "failed";
      error: CopilotError;
      /** Where the turn began, if an earlier reply is shown again. */
      retryFrom?: string;
      /** The call whose answer may not have reached the server. */
      answered?: CallRef;
      /** The turn's message is back in the draft. */
      handedBack?: boolean;
    };

type MessageExtras = Pick<UserMessage, "editOf" | "call">;

interface TurnStart {
  answer?: Answer;
  answered?: CallRef;
  resume?: "load" | "continue";
}

/** A chat's turns. A turn is code that runs because the person, or the host, asked: nothing else can run a tool. */
export interface Turn {
  readonly state: TurnState;
  readonly warnings: readonly Warning[];
  /** What `recover` would do about the failed turn. */
  wayOut(): WayOut | undefined;
  isBusy(): boolean;
  /** Resolves when the loading and the turn that are under way have ended, here and elsewhere. */
  whenFree(): Promise<void>;
  /** Adds a message after the leaf, and gets it a reply. The chat must not be busy. */
  ask(message: Omit<QueuedMessage, "id">, extras?: MessageExtras): Promise<void>;
  /** Starts a turn for the next queued message. Only one that was just sent may pass over a call that waits. */
  sendQueued(justSent?: boolean): void;
  answer(call: CallRef, answer: Answer): Promise<void>;
  /** `afterLoad`: a call has loaded this page. Its tool has the last word, and the calls behind it are cancelled. So it is for a call that a reload has paused. */
  continueReply(afterLoad?: boolean): Promise<void>;
  retry(): Promise<void>;
  recover(continueText: string): Promise<void>;
  edit(messageId: string, text: string): Promise<void>;
  regenerate(messageId: string): Promise<void>;
  /** Ends this tab's turn, and resolves when it has ended. */
  abort(): Promise<void>;
  /** Ends the turn wherever it runs. */
  stop(): void;
  /** The server has refused a message, which is back in the draft. */
  handBack(error: CopilotError): void;
  forgetFailure(): void;
  warn(warning: Warning): void;
}

export function createTurn(
  engine: Engine,
  conversation: Conversation,
  composer: Composer,
  consents: Consents,
  onChange: () => void,
): Turn {
  const access = { conversation, sink: conversation.sink };
  let state: TurnState = { phase: "idle" };
  let warnings: Warning[] = [];
  let running: Promise<void> = Promise.resolve();
  /** Comes with the turn's code. A turn that failed without that can only be tried again. */
  let findWayOut: typeof recoveryFor | undefined;

  function setState(next: TurnState): void {
    state = next;
    onChange();
  }

  const emit = (event: ChatEvent): void => engine.emit({ ...event, threadId: conversation.id });
  const isBusy = (): boolean => conversation.loading || conversation.runningElsewhere || state.phase === "running";

  // ---- A turn, from start to end.

  /**
   * Runs a turn. `begin` is asked once the conversation is up to date, and says whether there is still something to do.
   * Whatever happens, the chat ends at rest, with its error on show.
   */
  function takeTurn(
    begin: () => boolean | Promise<boolean>,
    { answer, answered, resume }: TurnStart = {},
  ): Promise<void> {
    const stop = new AbortController();
    const { signal } = stop;
    const skippedStepId = conversation.nextCalls(true).turn === "model" && !resume ? conversation.leaf?.id : undefined;
    warnings = [];
    setState({ phase: "running", stop, skippedStepId });
    emit({ type: "turn", status: "started" });

    function prepare(): boolean | Promise<boolean> {
      keepProgress();
      return begin();
    }

    async function work(): Promise<void> {
      let release: (() => void) | undefined;
      let error: CopilotError | undefined;
      try {
        release = await engine.store.holdTurn(conversation.id);
        const code = await loadTurnCode();
        findWayOut = code.recoveryFor;
        await code.runTurn({ engine, conversation, consents, signal, answer, resume, warn, emit, begin: prepare });
      } catch (thrown) {
        if (thrown !== signal.reason && engine.connected && !conversation.gone)
          error = toCopilotError(thrown, "runtime_error");
      }
      // Other tabs must have the turn's last words before they hear that it ended.
      void conversation.flush().then(release);
      end(signal, error, answered);
    }
    running = work();
    return running;
  }

  function end(signal: AbortSignal, thrown: CopilotError | undefined, answered?: CallRef): void {
    const handedBack = signal.reason instanceof CopilotError;
    const error = handedBack ? signal.reason : thrown;
    // A regenerate that brought nothing must not hide the old reply, nor a lost race the other tab's.
    const from = conversation.leaf?.id;
    conversation.followNewest();
    const retryFrom = conversation.leaf?.id === from ? undefined : from;
    if (error) composer.unqueue();
    if (error) engine.report(error);
    setState(error ? { phase: "failed", error, retryFrom, answered, handedBack } : { phase: "idle" });
    const waiting = waitingCall();
    const status = error ? "failed" : signal.aborted ? "stopped" : waiting ? "waiting" : "done";
    if (waiting) emit({ type: "question", call: eventCall(waiting) });
    emit({ type: "turn", status, error });
    sendQueued();
  }

  /** The call at which the chat waits for the person, once no turn runs. */
  function waitingCall(): OpenCall | undefined {
    const { turn, calls } = conversation.nextCalls(true);
    return turn === "client" || turn === "approval" ? calls[0] : undefined;
  }

  /** A call that was cut short by a reload has its saved progress as its result. */
  function keepProgress(): void {
    const { progress } = conversation.view;
    if (!progress || conversation.runningElsewhere) return;
    const { resume: _, ...result } = progress;
    if (!conversation.tree.get(result.id)) conversation.add(result);
    void conversation
      .flush()
      .then(() => conversation.view.progress === progress && conversation.setProgress(undefined));
  }

  // ---- The ways in which a turn begins.

  function sendQueued(justSent = false): void {
    if (!composer.state.queue.length || !engine.connected || isBusy()) return;
    if (!justSent && waitingCall()) return;
    const message = composer.takeNext();
    if (message) void ask(message).then(message.done);
  }

  /** The first message makes the thread. */
  function ask({ text, files, context: own = [] }: Omit<QueuedMessage, "id">, extras?: MessageExtras): Promise<void> {
    const content: UserMessage["content"] = files.map(({ doubt, ...file }) => file);
    if (text) content.push({ type: "text", text });
    const draft: UserMessage = { id: newId(), parentId: null, createdAt: 0, role: "user", content };
    conversation.start(draft);
    keepProgress();
    const { leaf, thread } = conversation;
    const createdAt = timeAfter(Math.max(leaf?.createdAt ?? 0, thread?.updatedAt ?? 0));
    const context = [...(contextFor(engine, conversation).context ?? []), ...own];
    const parentId = leaf?.id ?? null;
    conversation.add({ ...draft, parentId, createdAt, ...(context.length && { context }), ...extras });
    conversation.setLeaf(draft.id);
    conversation.setView("leafId", undefined);
    return takeTurn(() => true);
  }

  /** Whoever gets the call's ticket acts. For anyone else nothing happens. */
  async function answer(call: CallRef, given: Answer): Promise<void> {
    while (conversation.loading || state.phase === "running") await whenSettled();
    function callIfNext(): TicketedCall | undefined {
      const { turn, calls } = conversation.nextCalls(true);
      return turn !== "model" && calls[0] && isSameCall(calls[0], call) ? calls[0] : undefined;
    }
    const next = callIfNext();
    if (!next || conversation.runningElsewhere) return;
    const { ticket, part } = next;
    const tool = ticket.kind === "client" ? engine.tools.get(part.toolName) : undefined;
    const isDenial = "approved" in given && !given.approved;
    // Its tool has left with its page. The call waits until that is back.
    if (ticket.kind === "client" && !tool && !isDenial) return;
    const fits = tool
      ? "result" in given === !tool.execute
      : (engine.backend.takesAnswer?.(ticket, given) ?? "approved" in given);
    if (!isDenial && !fits) {
      const rule = "`respond` is for a question or a client tool without `execute`, and `approve` for any other.";
      throw new CopilotError("invalid_usage", `The call of "${part.toolName}" was not answered: ${rule}`);
    }
    emit({ type: "answer", call: eventCall(next), answer: given });
    const { stepId, toolCallId } = call;
    conversation.setView("answer", engine.backend.keepsAnswer?.(given) ? { stepId, toolCallId, given } : undefined);
    // Another tab may be answering too. If each gave way to the other's turn, neither answer would count. So this one
    // gives way only once the other has spent the ticket.
    function isStillNext(): boolean {
      conversation.followNewest();
      return callIfNext()?.ticket.kind === ticket.kind;
    }
    await takeTurn(isStillNext, { answer: given, answered: call });
  }

  /** If two tabs that begin at once each gave way to the other, nothing would happen. */
  const isFirst = (): Promise<boolean> => engine.store.isTurnFirst(conversation.id);

  /** What was learnt in catching up may have made the turn needless. */
  function isStillFree(): Promise<boolean> {
    return isFirst().finally(conversation.followNewest);
  }

  async function continueReply(afterLoad = false): Promise<void> {
    const { leaf, branch } = conversation;
    if (isBusy() || !leaf) return;
    const resume = afterLoad ? "load" : conversation.view.progress?.resume && "continue";
    const wasAnswered = conversation.endsWithAnswer();
    conversation.start(branch.messages.find(({ role }) => role === "user"));
    conversation.setView("leafId", undefined);
    await takeTurn(
      async () => {
        if (!(await isStillFree()) || !conversation.leaf) return false;
        if (resume) await engine.backend.cancelCalls(access);
        return !conversation.endsWithAnswer() || (wasAnswered && conversation.leaf.id === leaf.id);
      },
      { resume },
    );
  }

  async function retry(): Promise<void> {
    if (isBusy()) return;
    if (state.phase === "failed" && state.handedBack) return composer.submit(undefined, {});
    const from = state.phase === "failed" ? state.retryFrom : undefined;
    const known = conversation.tree.replies(from ?? null).length;
    await takeTurn(async () => {
      if (!(await isStillFree())) return false;
      const { leaf, tree } = conversation;
      // A reply that broke off stays as a branch, unless the model must hear that one of its calls may have run.
      const brokeOff = leaf?.role === "assistant" && !leaf.finishReason && !leaf.unreadable;
      const mayHaveRun = conversation.openCalls().some(({ stepId, ticket }) => stepId === leaf?.id && !ticket);
      if (from && tree.replies(from).length === known) conversation.setLeaf(from);
      else if (brokeOff && !mayHaveRun) conversation.setLeaf(leaf.parentId);
      return !conversation.endsWithAnswer();
    });
  }

  async function recover(continueText: string): Promise<void> {
    const { recovery, omit } = wayOut() ?? {};
    if (!recovery) return;
    // The step cap counts from the person's last message.
    if (recovery === "continue") return composer.submit(continueText, {});
    if (omit) conversation.setView("omit", omit);
    await retry();
  }

  async function edit(messageId: string, text: string): Promise<void> {
    await interrupt(messageId);
    const original = conversation.tree.get(messageId);
    if (original?.role !== "user" || isBusy() || (!text.trim() && !filesOf(original).length)) return;
    conversation.setLeaf(original.parentId);
    const context = original.context?.filter(
      (entry) => entry.once && (isMissingFrom(textOf(original), entry) || !isMissingFrom(text, entry)),
    );
    await ask({ text: text.trim(), files: filesOf(original), context }, { editOf: messageId });
  }

  async function regenerate(messageId: string): Promise<void> {
    await interrupt(messageId);
    const question = conversation.tree.path(messageId).findLast(({ role }) => role === "user");
    if (!question || isBusy()) return;
    conversation.start(question);
    conversation.setLeaf(question.id);
    conversation.setView("leafId", undefined);
    await takeTurn(isFirst);
  }

  // ---- Ending one.

  /** What is queued now returns to the box. What is sent from here on goes out when the turn has ended. */
  function halt(): void {
    composer.unqueue();
    if (state.phase === "running") state.stop.abort();
  }

  function stop(): void {
    halt();
    // If the request is lost, the turn visibly goes on and Stop can be pressed again.
    if (conversation.runningElsewhere) engine.store.stopTurn(conversation.id).catch(() => {});
  }

  /** Makes way for another version of a message, which needs the turn before that one in memory. */
  async function interrupt(messageId: string): Promise<void> {
    const questions = (): number => conversation.tree.path(messageId).filter(({ role }) => role === "user").length;
    if (conversation.hasEarlier) await conversation.readEarlier(() => questions() > 1);
    if (!isBusy()) return;
    stop();
    await whenFree();
  }

  async function whenFree(): Promise<void> {
    await whenSettled();
    await conversation.when(() => !conversation.runningElsewhere);
  }

  async function whenSettled(): Promise<void> {
    await conversation.when(() => !conversation.loading);
    await running;
  }

  function wayOut(): WayOut | undefined {
    if (state.phase !== "failed") return undefined;
    const asked = state.retryFrom ? conversation.tree.path(state.retryFrom) : conversation.branch.messages;
    return findWayOut?.(state.error, state.handedBack ? [] : asked, conversation.view.omit) ?? { recovery: "retry" };
  }

  function warn(warning: Warning): void {
    if (warnings.some(({ message }) => message === warning.message)) return;
    warnings = [...warnings, warning];
    queueMicrotask(() => (engine.options.onWarning ?? console.warn)(warning));
    emit({ type: "warning", warning });
    onChange();
  }

  return {
    get state() {
      return state;
    },
    get warnings() {
      return warnings;
    },
    wayOut,
    isBusy,
    whenFree,
    ask,
    sendQueued,
    answer,
    continueReply,
    retry,
    recover,
    edit,
    regenerate,
    abort() {
      if (state.phase === "running") halt();
      return running;
    },
    stop,
    handBack(error) {
      if (state.phase === "running") return state.stop.abort(error);
      engine.report(error);
      setState({ phase: "failed", error, handedBack: true });
    },
    forgetFailure: () => (state.phase === "failed" && !state.handedBack ? setState({ phase: "idle" }) : undefined),
    warn,
  };
}
