import type { AssistantMessage, Message, ToolMessage, UserMessage } from "../messages.js";

/** A message that can branch. Tool messages hang off their step instead. */
export type TreeNode = UserMessage | AssistantMessage;

export interface MessageTree {
  get(id: string): Message | undefined;
  all(): Message[];
  /** Adds a message, or replaces the one with its id. The order of arrival does not matter. */
  put(message: Message): void;
  /** Takes a message out. Those after it follow its parent instead. */
  remove(id: string): void;
  /** The messages that follow this one directly, oldest first. They are versions of each other. */
  replies(parentId: string | null): TreeNode[];
  results(stepId: string): ToolMessage[];
  /** The end of the most recently used branch through a message, or of the whole tree. */
  newestLeaf(from?: string): TreeNode | undefined;
  /** The conversation that ends at a message, with each step's results after it in call order. */
  path(leafId: string | null | undefined): Message[];
}

export function createTree(initial: Iterable<Message> = []): MessageTree {
  const byId = new Map<string, Message>();
  const childIds = new Map<string | null, Set<string>>();

  function put(message: Message): void {
    const previous = byId.get(message.id);
    if (previous && previous.parentId !== message.parentId) childIds.get(previous.parentId)?.delete(message.id);
    byId.set(message.id, message);
    childIds.set(message.parentId, (childIds.get(message.parentId) ?? new Set<string>()).add(message.id));
  }

  function children(id: string | null): Message[] {
    return Array.from(childIds.get(id) ?? [], (childId) => byId.get(childId) as Message);
  }

  function results(stepId: string): ToolMessage[] {
    const step = byId.get(stepId);
    if (step?.role !== "assistant") return [];
    const place = ({ toolCallId }: ToolMessage): number =>
      step.content.findIndex((part) => part.type === "tool-call" && part.toolCallId === toolCallId);
    return children(stepId)
      .filter((child) => child.role === "tool")
      .sort((a, b) => place(a) - place(b) || byAge(a, b));
  }

  function newestLeaf(from?: string): TreeNode | undefined {
    // A set, and not recursion: threads are thousands deep, and damaged data can hold a cycle.
    const reached = new Set(from === undefined ? byId.keys() : [from]);
    let newest: TreeNode | undefined;
    for (const id of reached) {
      const node = byId.get(id);
      if (!node || node.role === "tool") continue;
      const next = children(id).filter(isNode);
      for (const child of next) reached.add(child.id);
      if (!next.length && (!newest || byAge(node, newest) > 0)) newest = node;
    }
    return newest;
  }

  function path(leafId: string | null | undefined): Message[] {
    const nodes = new Set<Message>();
    const find = (id: string | null | undefined): Message | undefined => (id ? byId.get(id) : undefined);
    for (let node = find(leafId); node && !nodes.has(node); node = find(node.parentId)) nodes.add(node);
    return [...nodes]
      .filter(isNode)
      .reverse()
      .flatMap((node) => [node, ...results(node.id)]);
  }

  for (const message of initial) put(message);
  return {
    get: (id) => byId.get(id),
    all: () => [...byId.values()].sort(byAge),
    put,
    remove(id) {
      const parentId = byId.get(id)?.parentId;
      if (parentId === undefined) return;
      for (const child of children(id).filter(isNode)) put({ ...child, parentId });
      childIds.get(parentId)?.delete(id);
      byId.delete(id);
    },
    replies: (parentId) => children(parentId).filter(isNode).sort(byAge),
    results,
    newestLeaf,
    path,
  };
}

export function isNode(message: Message): message is TreeNode {
  return message.role !== "tool";
}

function byAge(a: Message, b: Message): number {
  return a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1);
}
