import type { ContextChange, Message } from "#core/messages";
import { contextChanges } from "#core/thread/context";
import type { RunRequest } from "./read-run.js";

/** A standard AG-UI client sends context beside its messages. What changed goes on the last one that can hold it. */
export function withRequestContext(
  messages: Message[],
  standardClient: RunRequest["standardClient"],
  earlier: readonly Message[],
): Message[] {
  if (!standardClient) return messages;
  const at = messages.findLastIndex((message) => message.role !== "assistant");
  const change = contextChanges([...earlier, ...messages.slice(0, at)], standardClient.context);
  return messages.map((message, index) => (index === at ? { ...message, ...change } : message));
}

/** What the run's first step tells of the app: the client's changes, and those that only the whole history shows. */
export function contextOfRun(request: RunRequest, history: readonly Message[]): ContextChange[] | undefined {
  const { context, wholeContext, hasEarlier } = request;
  if (!hasEarlier) return context;
  const isUntold = (change: ContextChange): boolean => !context?.some((one) => one.description === change.description);
  const all = [...(context ?? []), ...(contextChanges(history, wholeContext).context ?? []).filter(isUntold)];
  return all.length ? all : undefined;
}
