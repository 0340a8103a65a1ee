import { createStore, type StoreApi } from "zustand/vanilla";
import { toBase64 } from "#core/files/base64";
import { type Message, textOf, titleOf, toolCallsOf, type UserMessage } from "#core/messages";
import { type AssistInfo, EXCERPT_CHARS, type Exchange } from "#core/wire/assist";
import { askInfo, request } from "../connection/request.js";
import type { Settings } from "../connection/settings.js";
import type { Copilot } from "../copilot/api.js";
import type { CopilotState } from "../threads/state.js";

export interface AssistState {
  offers?: AssistInfo;
  followUps?: { replyId: string; prompts: readonly string[] };
}

/** The client's side of what a Runtime may offer beside the chat: dictation, follow-ups and titles. */
export interface Assist {
  store: StoreApi<AssistState>;
  /** Learns what is offered. A server that could not be reached is asked again next time. */
  discover(): Promise<AssistInfo>;
  /** Asks for a title or follow-ups after each reply, from now on. */
  write(what: "titles" | "followUps"): void;
  transcribe(recording: Blob, signal: AbortSignal): Promise<string>;
}

const assists = new WeakMap<Copilot, Assist>();

/** An engine has one, made when it is first needed. `options` gives the engine's latest. */
export function assistOf(copilot: Copilot, options: () => Settings): Assist {
  const assist = assists.get(copilot) ?? createAssist(copilot, options);
  assists.set(copilot, assist);
  return assist;
}

function createAssist(copilot: Copilot, options: () => Settings): Assist {
  const store = createStore<AssistState>(() => ({}));
  const wanted = new Set<string>();

  async function post<Answer>(path: string, json: unknown, signal?: AbortSignal): Promise<Answer> {
    return (await request(options(), path, { json, signal })).json();
  }

  async function discover(): Promise<AssistInfo> {
    const offers = store.getState().offers ?? (await askInfo(options()));
    if (offers) store.setState({ offers });
    return offers ?? {};
  }

  async function name(exchange: Exchange, question: UserMessage): Promise<void> {
    const { title } = await post<{ title: string }>("/titles", exchange);
    const listed = copilot.store.getState().threads.find(({ id }) => id === exchange.threadId);
    const wasRenamed = listed && listed.title !== titleOf(question);
    if (title && !wasRenamed) await copilot.renameThread(exchange.threadId, title);
  }

  async function suggest(exchange: Exchange, replyId: string): Promise<void> {
    const { followUps } = await post<{ followUps: string[] }>("/follow-ups", exchange);
    if (copilot.store.getState().messages.at(-1)?.id === replyId) {
      store.setState({ followUps: { replyId, prompts: followUps } });
    }
  }

  async function afterReply({ threadId, messages, branches }: CopilotState): Promise<void> {
    const reply = messages.at(-1);
    const question = messages.findLast(isQuestion);
    if (!threadId || !question || reply?.role !== "assistant") return;
    if (reply.finishReason !== "stop" || toolCallsOf(reply).length) return;
    const offers = await discover();
    const exchange = {
      threadId,
      question: (textOf(question) || titleOf(question)).slice(0, EXCERPT_CHARS),
      reply: textOf(reply).slice(0, EXCERPT_CHARS),
    };
    const isFirst = messages.find(isQuestion) === question && !branches.size;
    // The chat is whole without either, and the Runtime reports its own failures.
    await Promise.allSettled([
      wanted.has("titles") && offers.titles && isFirst && name(exchange, question),
      wanted.has("followUps") && offers.followUps && suggest(exchange, reply.id),
    ]);
  }

  function onChange(state: CopilotState, before: CopilotState): void {
    const ended = before.status === "running" && state.status === "idle" && state.threadId === before.threadId;
    // Every tab that shows the chat sees it end, and a hidden one would only pay for the same again.
    if (ended && !state.error && globalThis.document?.visibilityState !== "hidden") void afterReply(state);
  }

  return {
    store,
    discover,
    write(what) {
      if (!wanted.size) copilot.store.subscribe(onChange);
      wanted.add(what);
    },
    async transcribe(recording, signal) {
      const json = { audio: toBase64(await recording.arrayBuffer()), mediaType: recording.type.split(";")[0] };
      return (await post<{ text: string }>("/transcriptions", json, signal)).text;
    },
  };
}

function isQuestion(message: Message): message is UserMessage {
  return message.role === "user";
}
