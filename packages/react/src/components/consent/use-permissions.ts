import { useSyncExternalStore } from "react";
import { allowedTopics, watchPermissions, withdraw } from "#client/tools/permissions";
import { useCopilotState } from "../../hooks/use-copilot.js";

export interface ChatPermissions {
  /** What the person has allowed for the open chat, such as "page" or "page-actions". */
  topics: readonly string[];
  withdraw(topic: string): void;
}

export function usePermissions(): ChatPermissions {
  const threadId = useCopilotState((state) => state.threadId);
  const topics = useSyncExternalStore(
    watchPermissions,
    () => allowedTopics(threadId),
    () => allowedTopics(null),
  );
  return { topics, withdraw: (topic) => threadId && withdraw(threadId, topic) };
}
