// What a stored step remembers of the agent that wrote it, so that it goes back as it came.
import { defined } from "#core/fields";
import type { AssistantPart, JsonValue, ProviderMetadata } from "#core/messages";
import { AGENT } from "./is-agent-chat.js";

export type Marks = {
  /** The agent's id for the message that this part came in. Agents with a memory tell old from new by it. */
  messageId?: string;
  /** The same for a call's result. */
  resultId?: string;
  /** Of a reasoning message or a call. */
  encryptedValue?: string;
  /** Of the assistant message. */
  encryptedMessage?: string;
  metadata?: Record<string, JsonValue>;
  /** The agent wrote it before it had read the person's message that the chat shows above it. */
  early?: boolean;
  /** The call's result is a note of ours, since the agent gave none. */
  unreported?: boolean;
};

export function marksOf({ providerMetadata }: { providerMetadata?: ProviderMetadata }): Marks {
  return providerMetadata?.[AGENT] ?? {};
}

export function marked<Part extends AssistantPart>(part: Part, marks: Marks): Part {
  return { ...part, providerMetadata: { [AGENT]: defined({ ...marksOf(part), ...marks }) } };
}
