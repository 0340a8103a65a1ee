import { permissionStore, setPermissions } from "./permission-store.js";

const IDLE_MS = 3_600_000;
const NONE: readonly string[] = [];

/** The topics that the person has allowed for this chat, and that no idle hour has ended. */
export function allowedTopics(threadId: string | null): readonly string[] {
  const chat = threadId === null ? undefined : permissionStore.getState().chats?.[threadId];
  return chat && Date.now() - chat.usedAt < IDLE_MS ? chat.topics : NONE;
}

export function isAllowed(threadId: string, topic: string): boolean {
  return allowedTopics(threadId).includes(topic);
}

function setTopics(threadId: string, topics: readonly string[]): void {
  const { owner, chats = {} } = permissionStore.getState();
  const others = Object.entries(chats).filter(([id]) => id !== threadId && allowedTopics(id).length > 0);
  const all = topics.length > 0 ? [...others, [threadId, { topics, usedAt: Date.now() }]] : others;
  setPermissions({ owner, chats: all.length > 0 ? Object.fromEntries(all) : undefined });
}

export function allow(threadId: string, topics: string[]): void {
  setTopics(threadId, [...new Set([...allowedTopics(threadId), ...topics])]);
}

export function withdraw(threadId: string, topic: string): void {
  setTopics(
    threadId,
    allowedTopics(threadId).filter((one) => one !== topic),
  );
}

/** The chat is at work, so its idle hour begins anew. */
export function renewPermissions(threadId: string): void {
  const topics = allowedTopics(threadId);
  if (topics.length > 0) setTopics(threadId, topics);
}

/** Calls `listener` when a permission may have come or gone, until the returned function is called. */
export function watchPermissions(listener: () => void): () => void {
  const timer = setInterval(listener, IDLE_MS / 120);
  const unsubscribe = permissionStore.subscribe(listener);
  return () => {
    clearInterval(timer);
    unsubscribe();
  };
}
