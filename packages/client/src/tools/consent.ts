import { newId } from "#core/ids";
import { untilAborted } from "#core/run-tool";
import { type Chat, type Engine, publish } from "../chat.js";

export interface ConsentQuestion {
  /** What "allow for this chat" covers, such as "page". */
  topic: string;
  /** Exactly what would be shared. */
  content: Blob | string;
  /** Asks although the topic was allowed for this chat. */
  evenIfAllowed?: boolean;
  /** More for the card that shows the question. */
  details?: unknown;
}

/** `content` is what to share: the person may have blacked out more of it. */
export type ConsentAnswer =
  { share: false } | { share: true; content?: Blob | string; forThisChat?: boolean; details?: unknown };

export interface ConsentRequest extends ConsentQuestion {
  id: string;
  answer: (answer: ConsentAnswer) => void;
}

/** A question lives only as long as its call, and a standing permission only as long as the page. */
export async function askConsent(
  engine: Engine,
  chat: Chat,
  question: ConsentQuestion,
  signal: AbortSignal,
): Promise<ConsentAnswer> {
  const grant = JSON.stringify([chat.id, question.topic]);
  if (engine.grants.has(grant) && !question.evenIfAllowed) return { share: true };
  const id = newId();
  const ask = (): Promise<ConsentAnswer> =>
    new Promise((answer) => {
      chat.consents = [...chat.consents, { ...question, id, answer }];
      publish(engine, chat);
    });
  try {
    const answer = await untilAborted(ask, signal);
    if (answer.share && answer.forThisChat) engine.grants.add(grant);
    return answer;
  } finally {
    chat.consents = chat.consents.filter((request) => request.id !== id);
    publish(engine, chat);
  }
}
