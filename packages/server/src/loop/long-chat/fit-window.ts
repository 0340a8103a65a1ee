// Shortens a request that would fill the model's window. The cheapest loss comes first, and each stage makes room for
// many turns, since any change to earlier messages costs the provider's cache.

import { untilAborted } from "#core/abort";
import { CopilotError, type Warning } from "#core/errors";
import type { AssistantMessage, LeftOut, Message, Summary } from "#core/messages";
import { cuttableTexts, findVersions, shorten, summaryMessage } from "#core/projection/in-request";
import { type Omissions, standsForSummary } from "#core/projection/left-out";
import type { ModelRequest, RequestEvent, StepEvent } from "../contract.js";
import { ProviderError } from "../failures/provider-error.js";
import { fixedTokens, messageTokens, textTokens } from "../tokens.js";
import { carriedOver, summarize } from "./summarize.js";

/** The share of the window that a request may fill. The rest is for the reply, and for the error of our estimate. */
const FULL = 0.8;
// Shares of the room for messages.
const ENOUGH = 0.8;
const OVERSIZED = 0.5;
const CUT_TO = 0.4;
const KEPT_WHOLE = 0.3;
const SUMMARY = 0.15;

const MOST_SUMMARY_TOKENS = 4000;
const FEWEST_CHARACTERS = 300;
/** With batches of this size, over 80% of input stays cached even if a changing value is all that a chat holds. */
const MOST_VERSIONS = 10;
const WORTH_A_BATCH = 2000;
const MOST_OVERFLOWS = 8;
/** Each message costs the Runtime work, however short it is. A larger window takes more, at this many tokens each. */
const MOST_MESSAGES = 600;
const TOKENS_A_MESSAGE = 220;

const STATED_WINDOW = /(?:context (?:length|size|window) (?:is |of |\()|limit(?: of|:)? |allowed \(|> )(\d{3,})/i;

interface WindowFitter {
  /** The request as far as it has been shortened. `expectedTokens` is its size by our estimate alone. */
  current(): { messages: readonly Message[]; leftOut: LeftOut; summary?: Summary; expectedTokens: number };
  fit(): AsyncGenerator<RequestEvent | StepEvent, void>;
  /** Shortens further after a request failed. False if that is no cure. */
  refit(thrown: unknown): AsyncGenerator<RequestEvent | StepEvent, boolean>;
}

interface FitOrder {
  /** Its last message is the step to come. */
  request: ModelRequest;
  /** The chat's own messages in the request, with their files. Only these can bound a summary. */
  history: readonly Message[];
  /** What earlier requests left out. */
  leftOut: LeftOut;
  /** It may name a user message before which the person has asked for a summary. */
  omit?: Omissions;
  signal: AbortSignal;
}

export async function createWindowFitter(order: FitOrder): Promise<WindowFitter> {
  const { request, history, signal } = order;
  const { model, settings, onSent } = request;
  const { window: proved, ...earlier } = order.leftOut;
  let leftOut: LeftOut = proved?.model === model.id ? order.leftOut : earlier;
  let { messages } = request;
  let summary: Summary | undefined;
  // A local server may take long to answer. After Stop nothing is sent, so any size will do.
  const stated = await untilAborted(async () => model.contextTokens(), signal).catch(() => Infinity);
  let window = Math.min(stated, leftOut.window?.tokens ?? Infinity);
  let overflows = 0;
  let summaryFailed = false;

  const fixed = fixedTokens(request);
  let { scale, unexplained } = calibrate(request, fixed);
  const sizeOf = (some: readonly Message[]): number => messageTokens(some) * scale;
  const used = (): number => sizeOf(messages) + unexplained;

  const mostMessages = (): number => Math.max(MOST_MESSAGES, window / TOKENS_A_MESSAGE);
  const isCrowded = (): boolean => messages.length > mostMessages();

  function room(): number {
    const full = Math.min(window * FULL, Math.max(window - (settings.maxOutputTokens ?? 0), window / 2));
    return Math.max(full - fixed * scale, window / 8);
  }

  function leaveOut(more: LeftOut): void {
    leftOut = { ...leftOut, ...more };
    messages = shorten(messages, leftOut);
  }

  function dropSuperseded(always: boolean): void {
    const most = Math.max(0, ...Array.from(findVersions(messages).values(), ({ length }) => length));
    const supersededBy = history.at(-1)?.id;
    if (most < (always ? 2 : MOST_VERSIONS)) return;
    const saved = sizeOf(messages) - sizeOf(shorten(messages, { supersededBy }));
    if (saved >= (always ? 1 : WORTH_A_BATCH)) leaveOut({ supersededBy });
  }

  /** Holds each text of a message to this many tokens. */
  function cut(message: Message, tokens: number): void {
    const lengths = cuttableTexts(message)
      .map((text) => [text.length, Math.floor((text.length * tokens) / scale / textTokens(text))] as const)
      .flatMap(([length, fitting]) => (length > Math.max(fitting, FEWEST_CHARACTERS) * 1.3 ? fitting : []));
    if (!lengths.length) return;
    const keep = Math.max(Math.min(...lengths), FEWEST_CHARACTERS);
    const others = (leftOut.cuts ?? []).filter(({ id }) => id !== message.id);
    leftOut = { ...leftOut, cuts: [...others, { id: message.id, keep }] };
  }

  function cutOversized(): void {
    for (const message of messages) {
      const largest = largestText(message) * scale;
      if (largest <= room() * OVERSIZED) continue;
      cut(message, Math.max(room() * CUT_TO, room() * (ENOUGH - 0.1) - (used() - largest)));
    }
    leaveOut({});
  }

  /** For a turn that is too long by itself, since no summary covers the latest question. */
  function cutAll(): void {
    const lastStep = messages.slice(0, -1).findLastIndex(({ role }) => role !== "tool");
    let excess = sizeOf(messages) - room() * ENOUGH;
    for (const result of messages.slice(0, lastStep).filter(({ role }) => role === "tool")) {
      if (excess <= 0) break;
      cut(result, 0);
      excess -= sizeOf([result]) - sizeOf(shorten([result], leftOut));
    }
    leaveOut({});
    for (let tokens = room() / 2; tokens > 50 && sizeOf(messages) > room(); tokens *= 0.7) {
      for (const message of messages) cut(message, tokens);
      leaveOut({});
    }
  }

  /** The place of the oldest question from which on the chat is short enough to stay whole, or else of the latest. */
  function firstKept(): number {
    const own = new Set(history.map(({ id }) => id));
    let start = 0;
    for (let at = messages.length - 1, size = 0; at > 0; at--) {
      const message = messages[at] as Message;
      size += sizeOf([message]);
      if (start && (size > room() * KEPT_WHOLE || messages.length - at > mostMessages() * KEPT_WHOLE)) break;
      if (message.role === "user" && own.has(message.id)) start = at;
    }
    return start;
  }

  async function* summarizeUpTo(start: number, always: boolean): AsyncGenerator<RequestEvent, void> {
    const covered = messages.slice(0, start);
    const firstKeptAt = history.findIndex(({ id }) => id === messages[start]?.id);
    const coveredHistory = history.slice(0, Math.max(firstKeptAt, 0));
    const last = coveredHistory.at(-1);
    const summaryTokens = Math.ceil(Math.min(room() * SUMMARY, MOST_SUMMARY_TOKENS) / scale);
    const isWorthIt = always || messageTokens(covered) + unexplained > summaryTokens * 1.5;
    if (!last || covered.every(standsForSummary) || !isWorthIt) return;
    const pieceTokens = Math.max((window * 0.92) / scale - 2 * summaryTokens - 200, 200);
    const text = yield* summarize(covered, { model, settings, onSent, pieceTokens, summaryTokens, signal });
    if (text === undefined) return;
    summary = { text, through: last.id, ...carriedOver(coveredHistory) };
    const kept = messages.slice(start);
    unexplained = 0;
    messages = [summaryMessage(summary), ...kept];
    leaveOut({ cuts: leftOut.cuts?.filter((each) => kept.some(({ id }) => id === each.id)) });
  }

  async function* makeRoom(): AsyncGenerator<RequestEvent | StepEvent, void> {
    const before = leftOut.cuts;
    dropSuperseded(true);
    if (used() > room() * ENOUGH) cutOversized();
    try {
      if (used() > room() * ENOUGH || isCrowded()) yield* summarizeUpTo(firstKept(), isCrowded());
    } catch (thrown) {
      summaryFailed = true;
      if (overflows || sizeOf(messages) + fixed * scale > window) throw cannotGoOn(thrown);
      yield { type: "warning", warning: SUMMARY_FAILED };
    }
    if (!summaryFailed && sizeOf(messages) > room()) cutAll();
    const isNew = (each: object): boolean => !(before as object[] | undefined)?.includes(each);
    if (leftOut.cuts?.some(isNew)) yield { type: "warning", warning: TEXT_CUT };
  }

  return {
    current: () => ({ messages, leftOut, summary, expectedTokens: fixed + messageTokens(messages) }),
    async *fit() {
      const asked = messages.findIndex(({ id }) => id === order.omit?.summarizeBefore);
      if (asked > 0) yield* summarizeUpTo(asked, true);
      if (used() > room() || isCrowded()) yield* makeRoom();
      else dropSuperseded(false);
    },
    async *refit(thrown) {
      const isOverflow = thrown instanceof ProviderError && thrown.code === "context_overflow";
      if (!isOverflow || summaryFailed || ++overflows > MOST_OVERFLOWS) return false;
      const size = used() + fixed * scale;
      const named = Number(STATED_WINDOW.exec(thrown.providerMessage ?? "")?.[1]);
      window = named ? Math.min(window, named) : size * (overflows > 1 ? 0.5 : 0.75);
      // The request held more tokens than we counted.
      if (size < window) scale *= (window * 1.2) / size;
      // Kept with the chat, not the model: no one's request may shrink the window for everyone.
      leftOut = { ...leftOut, window: { model: model.id, tokens: Math.ceil(window) } };
      const unchanged = messageTokens(messages);
      yield* makeRoom();
      return signal.aborted || messageTokens(messages) < unchanged;
    },
  };
}

/**
 * Compares our estimate of the last request with the provider's count. A difference in proportion is the tokenizer's.
 * What is left, such as the pages of a PDF, belongs to the messages that were there, unless some have gone since.
 */
function calibrate({ messages, model }: ModelRequest, fixed: number): { scale: number; unexplained: number } {
  const at = messages.slice(0, -1).findLastIndex(({ role }) => role === "assistant");
  const step = messages[at] as AssistantMessage | undefined;
  const { usage, expectedTokens } = step ?? {};
  if (!usage || !expectedTokens || usage.estimated || step?.model?.id !== model.id) return { scale: 1, unexplained: 0 };
  const scale = expectedTokens < 500 ? 1 : Math.min(Math.max(usage.inputTokens / expectedTokens, 0.75), 2);
  const stillThere =
    messageTokens([...messages.slice(0, at), { ...step, content: [] }]) + fixed >= expectedTokens * 0.95;
  return { scale, unexplained: stillThere ? Math.max(usage.inputTokens - expectedTokens * scale, 0) : 0 };
}

function largestText(message: Message): number {
  return cuttableTexts(message).reduce((most, text) => Math.max(most, textTokens(text)), 0);
}

function cannotGoOn(cause: unknown): CopilotError {
  // Leaving turns out would not help with these.
  if (cause instanceof CopilotError && /^(provider_auth|quota_exceeded|missing_package)$/.test(cause.code))
    return cause;
  const message =
    "This chat is too long for the model, and could not be summarised. Try again, or go on without its oldest turns.";
  return new CopilotError("context_overflow", message, { cause });
}

const TEXT_CUT: Warning = {
  code: "text_cut",
  message: "A text in this chat is too long for the model, which was given only its start and its end.",
};

const SUMMARY_FAILED: Warning = {
  code: "summary_failed",
  message: "This chat is nearly too long for the model, and could not be summarised. The next reply tries again.",
};
