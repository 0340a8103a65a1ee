import { useId } from "react";
import { createRegistry } from "#client/internal";
import { perEngine } from "./per-engine.js";
import { useCopilotEngine } from "./use-copilot.js";
import { useRegistration } from "./use-registration.js";

export interface Mention {
  id?: string | number;
  /** What the list shows, and what follows the `@` in the message. */
  label: string;
  /** A second line in the list. */
  description?: string;
  /** What the model is given: text, or anything JSON can hold. By default, `id` and `description`. */
  data?: unknown;
}

export interface MentionSource {
  /** Gives the records for what the person has typed after `@`. `signal` fires when they type on. */
  search: (query: string, options: { signal: AbortSignal }) => readonly Mention[] | Promise<readonly Mention[]>;
}

export const mentionSourcesOf = /* @__PURE__ */ perEngine(() => createRegistry<MentionSource>());

/** Offers the app's records after `@` while the component is mounted. The chosen one goes with that one message. */
export function useMentions(source: MentionSource): void {
  useRegistration(mentionSourcesOf(useCopilotEngine()), useId(), source);
}
