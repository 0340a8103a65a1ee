import type { CopilotError } from "#core/errors";
import type { Backend } from "../backend/backend.js";
import type { ConversationHost } from "../chat/conversation.js";
import type { OriginalsHost } from "../files/originals/original.js";
import type { AppContext } from "../tools/app-context.js";
import type { AnyClientTool } from "../tools/client-tool.js";
import type { Registry } from "../tools/registry.js";
import type { CopilotOptions } from "./api.js";

/** What all chats of one copilot share. Only `createCopilot` changes it. */
export interface Engine extends ConversationHost, Pick<OriginalsHost, "originals"> {
  readonly options: CopilotOptions;
  readonly backend: Backend;
  /** Storage is open. */
  readonly connected: boolean;
  readonly tools: Registry<AnyClientTool>;
  readonly appContext: AppContext;
  /** Standing consents, which last as long as the page. */
  readonly grants: Set<string>;
  /** Resolves once the page shows what a tool just changed. */
  settle(): Promise<void>;
  report(error: CopilotError): void;
}
