// Sends one message, and follows the chat through its cards and page loads until the model has had the last word.
import { type Message, toolCallsOf } from "#core/messages";
import type { Answer } from "#core/tools/calls";
import { sleep } from "../../runtime/time.js";
import { parseArgs } from "../mock/request.js";
import type { PageChat } from "./connect-page.js";
import type { ChatReport, Outgoing } from "./in-page.js";
import { cardOf, type JobAnswer, type JobCard, type JobResult, repliesIn } from "./job-result.js";

const POLL_MS = 50;
/** For a page to load and open its chat, on a busy machine. */
const OPEN_LIMIT_MS = 30_000;
/** A plan that has loaded this page goes on by itself within this time. */
const RESUME_LIMIT_MS = 5000;

/** It is filled in as the job goes, so that one which fails can be counted too. */
export interface Trail {
  /** The whole branch, and the place in it of the person's message. */
  messages: Message[];
  start: number;
  cards: JobResult["cards"];
}

export interface Following {
  chat: PageChat;
  trail: Trail;
  answer(card: JobCard): JobAnswer | Promise<JobAnswer>;
  /** Gets the job's messages so far, before any card is answered. It ends the job by throwing. */
  check(messages: Message[]): void;
}

async function openChat(chat: PageChat): Promise<ChatReport> {
  for (const began = Date.now(); Date.now() - began < OPEN_LIMIT_MS; await sleep(POLL_MS)) {
    const state = await chat.call("look");
    if (state && state.status !== "loading") return state;
  }
  throw new Error(`No copilot has started at ${chat.url()}. Each page of a job needs the provider or the embed.`);
}

export async function followJob(message: Outgoing, following: Following): Promise<void> {
  const { chat, trail, check } = following;
  const earlier = new Set((await openChat(chat)).messages.map(({ id }) => id));
  const answerCard = cardAnswerer(following);
  await chat.call("send", message);

  let idleSince: number | undefined;
  for (; ; await sleep(POLL_MS)) {
    const state = await openChat(chat);
    const start = state.messages.findIndex(({ id, role }) => role === "user" && !earlier.has(id));
    if (start >= 0) Object.assign(trail, { messages: state.messages, start });
    const messages = start < 0 ? [] : state.messages.slice(start);
    check(messages);

    const isIdle = state.status === "idle";
    if (isIdle && start >= 0 && state.error) throw new Error(`The assistant failed: ${state.error}`);
    if ((await answerCard.waiting(state, messages)) || !isIdle) {
      idleSince = undefined;
      continue;
    }
    const last = messages.at(-1);
    if (last?.role === "assistant" && last.finishReason && toolCallsOf(last).length === 0) return;

    idleSince ??= Date.now();
    if (Date.now() - idleSince < (start < 0 && !state.error ? OPEN_LIMIT_MS : RESUME_LIMIT_MS)) continue;
    if (start < 0 || !state.canContinue) throw new Error(whyStuck(state, trail, start >= 0));
    if ((await answerCard.ask({ type: "pause", reason: "reloaded" })) !== "approve") return;
    await chat.call("continueReply");
    idleSince = undefined;
  }
}

function whyStuck({ error }: ChatReport, { messages, cards }: Trail, hasMessage: boolean): string {
  if (!hasMessage && messages.length > 0) return "The chat was lost in a page load. Give the copilot a storage.";
  if (!hasMessage) return `The message was not sent. ${error ?? "Check its text and its files."}`;
  const card = cards.at(-1);
  const hint = card?.type === "call" ? ` If ${card.tool} has no execute, answer its card with { result }.` : "";
  return `The assistant came to rest without a last reply.${hint}`;
}

interface CardAnswerer {
  ask(card: JobCard): Promise<JobAnswer>;
  /** Answers the card that waits, and tells whether there was one. */
  waiting(state: ChatReport, messages: Message[]): Promise<boolean>;
}

function cardAnswerer({ chat, trail, answer }: Following): CardAnswerer {
  const firstEvent = chat.events.length;
  const answered = new Set<unknown>();

  async function ask(card: JobCard): Promise<JobAnswer> {
    const given = await answer(card);
    const isResult = card.type === "call" && typeof given === "object" && given !== null && "result" in given;
    if (given !== "approve" && given !== "deny" && !isResult) {
      const choices = `"approve" or "deny"${card.type === "call" ? ", or { result }" : ""}`;
      throw new Error(`The answer to a ${card.type} card is ${choices}, not ${JSON.stringify(given)}.`);
    }
    trail.cards.push({ ...card, answer: given });
    return given;
  }

  async function waiting(state: ChatReport, messages: Message[]): Promise<boolean> {
    const consent = state.consents.find(({ id }) => !answered.has(id));
    if (consent) {
      answered.add(consent.id);
      const card = cardOf(consent);
      // A plan takes an answer with details as one from a card that showed its steps.
      const details = card.type === "share" ? undefined : {};
      await chat.call("consent", { id: consent.id, share: (await ask(card)) === "approve", details });
      return true;
    }
    const question = chat.events.slice(firstEvent).findLast((event) => event.type === "question" && !event.topic);
    if (!question || answered.has(question) || state.status !== "idle") return false;
    const { call } = question;
    const step = repliesIn(messages).find(({ id }) => id === call.stepId);
    const part = step && toolCallsOf(step).find(({ toolCallId }) => toolCallId === call.toolCallId);
    if (!part) return false;
    answered.add(question);
    const given = await ask({ type: "call", tool: call.toolName, args: parseArgs(part.arguments) });
    const answer: Answer = typeof given === "string" ? { approved: given === "approve" } : given;
    await chat.call("answer", { call, answer });
    return true;
  }

  return { ask, waiting };
}
