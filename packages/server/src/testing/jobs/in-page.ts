// The fixture's half in the browser. It answers through the engine, so it works with any chat UI in any language.
// biome-ignore lint/style/noRestrictedImports: only types, for a function that runs in the page
import type { Copilot, CopilotEvent } from "#client/index";
import type { ContextEntry, Message } from "#core/messages";
import type { Answer, CallRef } from "#core/tools/calls";

export type HeardEvent = Extract<CopilotEvent, { type: "question" | "step" }>;

export interface ChatReport {
  status: "loading" | "idle" | "running";
  /** The branch on screen, without the bytes of its files. */
  messages: Message[];
  consents: { id: string; topic: string; text?: string; details?: unknown }[];
  canContinue: boolean;
  error?: string;
}

export interface Outgoing {
  text: string;
  files: { name: string; mimeType: string; base64: string }[];
  context: ContextEntry[];
}

/** Each action returns at once, since its turn may outlast the page. */
export interface Bridge {
  look(): Promise<ChatReport>;
  send(message: Outgoing): void;
  consent(reply: { id: string; share: boolean; details?: object }): void;
  answer(reply: { call: CallRef; answer: Answer }): void;
  continueReply(): void;
  stop(): void;
}

export interface TestWindow {
  sightlineBridge?: Bridge;
  sightlineHeard(event: HeardEvent): Promise<void>;
}

/** Playwright runs this function's text before each page's own scripts, so it can use nothing from outside itself. */
export function installBridge(): void {
  const scope = globalThis as unknown as TestWindow & Record<symbol, (copilot: Copilot) => void>;
  let stopListening: (() => void) | undefined;

  scope[Symbol.for("sightline.connected")] = (copilot) => {
    let delivered: Promise<unknown> = Promise.resolve();
    let rejection: string | undefined;
    const noteRejection = (turn: Promise<void>): void => {
      rejection = undefined;
      turn.catch((thrown) => (rejection = String(thrown)));
    };
    stopListening?.();
    stopListening = copilot.onEvent((event) => {
      if (event.type === "question" || event.type === "step") {
        delivered = Promise.all([delivered, scope.sightlineHeard(event)]);
      }
    });

    scope.sightlineBridge = {
      async look() {
        const { status, messages, consents, canContinue, error } = copilot.store.getState();
        const snapshot: ChatReport = {
          status,
          messages: [...messages],
          consents: consents.map(({ id, topic, content, details }) => {
            return { id, topic, details, text: typeof content === "string" ? content : undefined };
          }),
          canContinue,
          error: error ? `${error.message} (${error.code})` : rejection,
        };
        // The test must have every event that led to this state.
        await new Promise((resolve) => queueMicrotask(() => resolve(undefined)));
        await delivered;
        const withoutBytes = function (this: { mediaType?: string }, key: string, value: unknown): unknown {
          return key === "data" && this.mediaType ? "" : value;
        };
        return JSON.parse(JSON.stringify(snapshot, withoutBytes));
      },
      send({ text, files, context }) {
        const toFile = ({ name, mimeType, base64 }: Outgoing["files"][number]): File =>
          new File([Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0))], name, { type: mimeType });
        // A file with doubtful words waits in the draft, and the person takes them as they are.
        const confirm = (): Promise<void> | undefined => {
          const { attachments, attachmentErrors } = copilot.store.getState();
          const isHeld = files.length > 0 && !attachmentErrors.length && attachments.some(({ doubt }) => doubt);
          return isHeld ? copilot.send() : undefined;
        };
        noteRejection(copilot.send(text, { files: files.map(toFile), context }).then(confirm));
      },
      consent({ id, share, details }) {
        const request = copilot.store.getState().consents.find((each) => each.id === id);
        request?.answer({ share, details });
      },
      answer({ call, answer }) {
        if ("result" in answer) noteRejection(copilot.respond(call, answer.result));
        else noteRejection(answer.approved ? copilot.approve(call) : copilot.deny(call));
      },
      continueReply: () => noteRejection(copilot.continueReply()),
      stop: () => copilot.stop(),
    };
  };
}
