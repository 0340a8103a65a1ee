import { type AssistantMessage, callKey, type Message, type ToolMessage } from "#core/messages";
import { createTree, isNode, type MessageTree, type TreeNode } from "#core/thread/tree";

export interface Branch {
  /** The current branch, with each step's results after it. Saved files are refs: see `loadFile`. */
  messages: readonly Message[];
  /** The results on that branch, by `callKey(stepId, toolCallId)`. */
  results: ReadonlyMap<string, ToolMessage>;
  /** For each message on that branch that has other versions: the ids of them all, oldest first. */
  branches: ReadonlyMap<string, readonly string[]>;
}

/** A thread's tree, its leaf, and the branch that follows from the two. */
export interface BranchView {
  readonly tree: Omit<MessageTree, "put" | "remove">;
  readonly leaf: TreeNode | undefined;
  readonly branch: Branch;
  put(message: Message): void;
  remove(id: string): void;
  /** Whether it moved. */
  setLeaf(leafId: string | null): boolean;
}

/**
 * Deriving a branch walks the whole thread. That is spared for what happens all the time: a message is added at the
 * end, and the last step changes 20 times a second.
 */
export function createBranchView(initial: Message[]): BranchView {
  const tree = createTree(initial);
  let leafId = tree.newestLeaf()?.id ?? null;
  let branch: Branch | undefined;

  const nodeAt = (id: string | null): TreeNode | undefined => tree.get(id ?? "") as TreeNode | undefined;

  return {
    tree,
    get leaf() {
      return nodeAt(leafId);
    },
    get branch() {
      branch ??= deriveBranch(tree, leafId);
      return branch;
    },
    put(message) {
      const previous = tree.get(message.id);
      tree.put(message);
      if (branch && isNode(message) && branch.messages.at(-1) === previous && previous?.parentId === message.parentId) {
        branch = { ...branch, messages: branch.messages.slice(0, -1).concat(message) };
      } else if (previous || !isNode(message) || message.parentId !== leafId) {
        branch = undefined;
      }
    },
    remove(id) {
      if (leafId === id) leafId = tree.get(id)?.parentId ?? null;
      tree.remove(id);
      branch = undefined;
    },
    setLeaf(next) {
      if (leafId === next) return false;
      const leaf = nodeAt(next);
      const follows = leaf?.parentId === leafId && tree.replies(leafId).length === 1 && !tree.results(leaf.id).length;
      branch = branch && follows ? { ...branch, messages: branch.messages.concat(leaf) } : undefined;
      leafId = next;
      return true;
    },
  };
}

export function deriveBranch(tree: BranchView["tree"], leafId: string | null): Branch {
  const messages = tree.path(leafId);
  const results = new Map<string, ToolMessage>();
  const branches = new Map<string, string[]>();
  for (const message of messages) {
    if (message.role === "tool") {
      results.set(callKey(message.parentId, message.toolCallId), message);
    } else {
      const ids = tree.replies(message.parentId).map(({ id }) => id);
      if (ids.length > 1) branches.set(message.id, ids);
    }
  }
  return { messages, results, branches };
}

/** A placeholder for each missing parent, after the message that came before, so that one gap hides nothing else. */
export function bridgeGaps(oldestFirst: Message[]): AssistantMessage[] {
  const known = new Set<string | null>([null, ...oldestFirst.map(({ id }) => id)]);
  const placeholders: AssistantMessage[] = [];
  let previous: string | null = null;
  for (const { id, parentId, createdAt } of oldestFirst.filter(isNode)) {
    if (parentId !== null && !known.has(parentId)) {
      known.add(parentId);
      placeholders.push({
        id: parentId,
        parentId: previous,
        createdAt,
        role: "assistant",
        content: [],
        unreadable: true,
      });
    }
    previous = id;
  }
  return placeholders;
}
