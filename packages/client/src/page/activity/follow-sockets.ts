// A message that a step sends on a WebSocket. Nothing tells its reply from news, so the reply is known by its effect.
import { causeNow, type Trail } from "./cause.js";
import type { View } from "./requests.js";
import { wrapMethod } from "./wrap.js";

/** Some messages get no reply. */
const REPLY_MS = 6000;
/** After a message that changed nothing, the real reply may still come. */
const SILENCE_MS = 1200;

export interface Sockets {
  /** `isBrief` takes the first message for the reply. */
  awaitsReply(isBrief?: boolean): boolean;
  /** The page has changed in a way that a person could see. */
  noteEffect(): void;
}

export function followSockets(views: View[], trail: Trail): Sockets {
  let sent: { at: number; heardAt?: number } | undefined;

  function onMessage(): void {
    if (!sent) return;
    sent.heardAt = performance.now();
    trail.wake();
  }

  for (const view of views) {
    wrapMethod(view.WebSocket.prototype, "send", trail.signal, function (original, data) {
      if (!trail.signal.aborted && (causeNow() ? causeNow() === "step" : trail.isReacting() && !sent)) {
        sent = { at: performance.now() };
        this.addEventListener("message", onMessage, { capture: true, signal: trail.signal });
      }
      original.call(this, data);
    });
  }

  return {
    awaitsReply(isBrief) {
      const now = performance.now();
      if (!sent || now - sent.at > REPLY_MS) return false;
      return sent.heardAt === undefined || (!isBrief && now - sent.heardAt < SILENCE_MS);
    },
    noteEffect() {
      if (sent?.heardAt !== undefined) sent = undefined;
    },
  };
}
