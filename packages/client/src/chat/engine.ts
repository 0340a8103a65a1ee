import type { CopilotError } from "#core/errors";
import type { Backend, CopilotStorage } from "../backend/backend.js";
import type { Settings } from "../connection/settings.js";
import type { ConversationHost } from "../conversation/conversation.js";
import type { CopilotEvent, CopilotListener } from "../events/copilot-event.js";
import type { OriginalsHost } from "../files/originals/original.js";
import type { AppContext } from "../tools/app-context.js";
import type { AnyClientTool, Withholding } from "../tools/client-tool.js";
import type { Registry } from "../tools/registry.js";

/** What all chats of one copilot share. Only `createCopilot` changes it. */
export interface Engine extends ConversationHost, Pick<OriginalsHost, "originals"> {
  readonly options: Settings & { storage?: CopilotStorage };
  readonly backend: Backend;
  /** Storage is open. */
  readonly connected: boolean;
  readonly tools: Registry<AnyClientTool>;
  /** They outlast their tools: what was hidden on one page must not be sent from the next. */
  readonly withholdings: Set<Withholding | undefined>;
  readonly appContext: AppContext;
  /** Resolves once the page shows what a tool just changed. */
  settle(): Promise<void>;
  report(error: CopilotError): void;
  emit(event: CopilotEvent): void;
  onEvent(listener: CopilotListener): () => void;
}
