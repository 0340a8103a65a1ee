import { untilAborted } from "#core/abort";
import { newId } from "#core/ids";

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
  | { share: false }
  | {
      share: true;
      content?: Blob | string;
      forThisChat?: boolean;
      /** Other topics that the person allows for this chat. */
      alsoAllow?: string[];
      details?: unknown;
    };

export interface ConsentRequest extends ConsentQuestion {
  id: string;
  answer: (answer: ConsentAnswer) => void;
}

/** The questions of one chat. Each lives only as long as its call. */
export interface Consents {
  readonly requests: readonly ConsentRequest[];
  ask(question: ConsentQuestion, signal: AbortSignal): Promise<ConsentAnswer>;
}

export function createConsents(onChange: () => void): Consents {
  let requests: ConsentRequest[] = [];

  function setRequests(next: ConsentRequest[]): void {
    requests = next;
    onChange();
  }

  return {
    get requests() {
      return requests;
    },
    async ask(question, signal) {
      const id = newId();
      const show = (): Promise<ConsentAnswer> =>
        new Promise((answer) => setRequests([...requests, { ...question, id, answer }]));
      try {
        return await untilAborted(show, signal);
      } finally {
        setRequests(requests.filter((request) => request.id !== id));
      }
    },
  };
}
