import { shallow } from "zustand/vanilla/shallow";
import { filesOf } from "#core/files/file-parts";
import { textOf, type UserMessage } from "#core/messages";
import { leftOutOf } from "#core/projection/left-out";
import { type Conversation, createConversation } from "../conversation/conversation.js";
import { saveIdOf, takePageLoad } from "../history/page-load.js";
import type { ThreadChange } from "../history/store.js";
import { type CallsView, viewCalls } from "../tools/call-status.js";
import { createConsents } from "../tools/consent.js";
import type { ChatState } from "./chat-state.js";
import { type Composer, createComposer } from "./composer.js";
import type { Engine } from "./engine.js";
import { withholdingFor } from "./message-context.js";
import { createTurn, type Turn } from "./turn.js";

/** A thread in memory: the open one, and any that is running or unsaved. A reply lands in the chat that asked. */
export interface Chat {
  readonly conversation: Conversation;
  readonly composer: Composer;
  readonly turn: Turn;
  snapshot(): ChatState;
  /** Ends the loading: the saved draft returns, and what was sent meanwhile goes out. */
  markLoaded(): void;
  /** Shows what happened in another tab or on the server. It runs no tool. */
  hear(change: ThreadChange): void;
  /** Puts messages that were never sent back into the draft. */
  handBack(messages: readonly UserMessage[]): void;
  switchBranch(messageId: string): void;
  /** Ends the turn wherever it runs, also one that is only about to go on. */
  stop(): void;
  /** Whether it holds something that storage could not bring back. */
  isNeeded(): boolean;
  drop(): void;
}

export function createChat(engine: Engine, notify: (chat: Chat) => void, threadId?: string): Chat {
  const onChange = (): void => notify(chat);
  const conversation = createConversation(engine, onChange, threadId);
  const composer = createComposer(
    conversation,
    engine,
    onChange,
    () => turn.sendQueued(true),
    () => withholdingFor(engine, conversation),
  );
  const consents = createConsents(onChange);
  const turn = createTurn(engine, conversation, composer, consents, onChange);
  let calls: { view: CallsView; of: unknown[] } | undefined;

  /** A turn is about to go on after a page load, so nothing may offer Continue meanwhile. */
  let isGoingOn = false;

  function snapshot(): ChatState {
    const { state } = turn;
    const { loading, runningElsewhere, branch, leaf } = conversation;
    const isRunning = state.phase === "running" || runningElsewhere || isGoingOn;
    const error = state.phase === "failed" ? state.error : undefined;
    const isLeafLive = isRunning && !(state.phase === "running" && state.skippedStepId === leaf?.id);
    const mayResend = state.phase === "failed" && error?.code !== "stream_interrupted" ? state.answered : undefined;
    const isAnswered = state.phase === "idle" && conversation.keptAnswer() !== undefined;
    const of = [isAnswered, branch, conversation.tickets, conversation.view.progress, isRunning, isLeafLive, mayResend];
    if (!calls || !shallow(of, calls.of)) {
      const open = conversation.openCalls(!isRunning);
      calls = {
        of,
        view: viewCalls(engine.backend.lineUp?.(open) ?? open, branch.results, leaf, conversation.tickets, {
          isRunning,
          isLeafLive,
          isAnswered,
          mayResend,
        }),
      };
    }
    const status = loading ? "loading" : isRunning ? "running" : "idle";
    return {
      ...branch,
      ...calls.view,
      ...composer.state,
      threadId: conversation.thread ? conversation.id : null,
      status,
      hasEarlier: conversation.hasEarlier,
      consents: consents.requests,
      error,
      recovery: turn.wayOut()?.recovery,
      omit: conversation.view.omit,
      leftOut: leftOutOf(branch.messages),
      warnings: turn.warnings,
      canContinue: status === "idle" && !error && !calls.view.tickets.length && !conversation.endsWithAnswer(),
    };
  }

  function handBack(messages: readonly UserMessage[]): void {
    composer.restore(
      messages.map((message) => ({
        text: textOf(message),
        files: filesOf(message),
        context: message.context?.filter(({ once }) => once),
      })),
    );
  }

  /** A step of our own loaded this page, so its call goes on, and then the model. No other saved call runs. */
  async function goOnAfterPageLoad(): Promise<void> {
    const { progress } = conversation.view;
    if (!progress || !(await takePageLoad(progress, engine.tools))) return;
    isGoingOn = true;
    onChange();
    await engine.settle();
    await conversation.when(() => !conversation.runningElsewhere);
    if (isGoingOn && saveIdOf(conversation.view.progress) === saveIdOf(progress) && engine.connected)
      void turn.continueReply(true);
    isGoingOn = false;
    onChange();
  }

  const chat: Chat = {
    conversation,
    composer,
    turn,
    snapshot,
    markLoaded() {
      const { draft = "", files = [], context } = conversation.view;
      conversation.markLoaded();
      composer.restore([{ text: draft, files, context }]);
      turn.sendQueued(true);
      void goOnAfterPageLoad();
    },
    hear(change) {
      // A tab follows what others add, unless it is in a turn of its own: then the two become branches.
      if (conversation.hear(change, turn.state.phase !== "running")) turn.forgetFailure();
      if (change.type === "running") turn.sendQueued();
      if (change.type === "stop") void turn.abort();
      if (change.type === "refused" && change.error) {
        handBack([change.message]);
        turn.handBack(change.error);
      }
    },
    handBack,
    stop() {
      isGoingOn = false;
      turn.stop();
    },
    switchBranch(messageId) {
      const leaf = conversation.tree.newestLeaf(messageId);
      if (!leaf || turn.state.phase === "running") return;
      turn.forgetFailure();
      conversation.setLeaf(leaf.id);
      conversation.setView("leafId", leaf.id);
    },
    isNeeded() {
      const { attaching, queue } = composer.state;
      return turn.state.phase !== "idle" || attaching > 0 || queue.length > 0 || engine.saver.isDirty(conversation.id);
    },
    drop() {
      conversation.drop();
      chat.stop();
    },
  };
  return chat;
}
