import { useEffect } from "react";
import type { ThreadActions } from "#client/internal";
import type { ThreadInfo } from "#core/messages";
import { useProvider } from "./context.js";
import { useCopilotState } from "./use-copilot.js";

export interface Threads extends Omit<ThreadActions, "loadThreads" | "loadMoreThreads" | "retryStorage"> {
  /** Most recently updated first. */
  threads: readonly ThreadInfo[];
  /** The open thread; null in a new chat. */
  threadId: string | null;
  query: string;
  loading: boolean;
  hasMore: boolean;
  /** Lists only threads whose title or text matches. */
  search(query: string): Promise<void>;
  loadMore(): Promise<void>;
}

/** The list is read from storage when the first component that shows it mounts. */
export function useThreads(): Threads {
  const { copilot, binding } = useProvider();
  const { newThread, switchThread, renameThread, deleteThread, exportThreads, importThreads } = copilot;
  useEffect(() => {
    // Without this code, a chat keeps its first words as its title.
    const loading = import("#client/assist/assist").catch(() => undefined);
    void loading.then((module) => module?.assistOf(copilot, () => binding.options).write("titles"));
  }, [copilot, binding]);
  useEffect(() => void copilot.loadThreads(), [copilot]);
  return {
    threads: useCopilotState((state) => state.threads),
    threadId: useCopilotState((state) => state.threadId),
    query: useCopilotState((state) => state.threadQuery),
    loading: useCopilotState((state) => state.threadsLoading),
    hasMore: useCopilotState((state) => state.hasMoreThreads),
    search: copilot.loadThreads,
    loadMore: copilot.loadMoreThreads,
    newThread,
    switchThread,
    renameThread,
    deleteThread,
    exportThreads,
    importThreads,
  };
}
