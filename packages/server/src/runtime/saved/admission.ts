import { CopilotError } from "#core/errors";
import { timeAfter } from "#core/ids";
import { callKey, type Message, type ToolMessage } from "#core/messages";
import { createTree, isNode, type MessageTree } from "#core/thread/tree";
import { openCalls } from "#core/tools/calls";
import { displayCopy } from "#core/tools/display-copy";
import type { Call } from "#core/tools/results";
import { fromWireResult, fromWireUser } from "#core/wire/from-wire";
import type { WireMessage, WireResult, WireUser } from "#core/wire/schemas";
import { serverTool } from "../../loop/tools/server-calls.js";
import type { CallerConfig } from "../config.js";
import type { ThreadState } from "./thread-state.js";

/** Decides what a client may add to a saved thread: user messages, and results of open client calls. It saves nothing. */
export interface Admission {
  tree: MessageTree;
  /** What was admitted, in order. */
  added: Message[];
  /** Gives the thread's copy of a message, new or not. Undefined if it has none and this one is refused. */
  admit(wire: WireMessage): Message | undefined;
}

export function createAdmission(
  saved: Message[],
  { lastSummary }: ThreadState,
  { tools, limits }: CallerConfig,
): Admission {
  const tree = createTree(saved);
  const added: Message[] = [];
  const all = tree.all();
  const calls = new Map<string, Call>();
  for (const call of openCalls(all.filter(isNode), [], 0)) {
    calls.set(callKey(call.stepId, call.toolCallId), call).set(call.toolCallId, call);
  }
  const recent = saved.filter(({ createdAt }) => createdAt >= (lastSummary?.since ?? -Infinity)).length;
  let latest = all.at(-1)?.createdAt ?? 0;
  let leafId = tree.newestLeaf()?.id ?? null;

  /** The server's clock orders a thread: a device's may be wrong by years. */
  function add(make: (createdAt: number) => Message): Message {
    if (recent + added.length >= limits.messages) {
      throw new CopilotError("request_too_large", `A chat can hold ${limits.messages} messages. Start a new one.`);
    }
    latest = timeAfter(latest);
    const message = make(latest);
    tree.put(message);
    added.push(message);
    return message;
  }

  function admitUser(wire: WireUser): Message {
    // An unknown parent is a step that its instance did not live to save.
    const { parentId: claimed, follows } = wire.metadata?.sightline ?? {};
    const parent = claimed ? tree.get(claimed) : undefined;
    const named = claimed === null ? null : parent && isNode(parent) ? parent.id : leafId;
    const parentId = follows ? (tree.newestLeaf(named ?? undefined)?.id ?? null) : named;
    leafId = wire.id;
    return add((createdAt) => fromWireUser(wire, { parentId, createdAt }));
  }

  /** Models may reuse a call id. Where a result names no step, it answers the newest. */
  function findCall({ toolCallId, metadata }: WireResult): Call | undefined {
    const stepId = metadata?.sightline?.parentId;
    return calls.get(stepId ? callKey(stepId, toolCallId) : toolCallId);
  }

  function admitResult(wire: WireResult): Message | undefined {
    const call = findCall(wire);
    if (!call) return undefined;
    const { step, part } = call;
    // One id for a call's result, so that the database keeps one however many arrive.
    const id = callKey(step.id, part.toolCallId);
    if (tree.get(id) || serverTool({ tools }, part.toolName)) return tree.get(id);
    return add((createdAt): ToolMessage => {
      const message = fromWireResult({ ...wire, id }, { parentId: step.id, createdAt }, part.toolName);
      return wire.metadata?.sightline ? message : { ...message, result: displayCopy(message.result) };
    });
  }

  return {
    tree,
    added,
    admit(wire) {
      if (wire.role === "tool") return admitResult(wire);
      return tree.get(wire.id) ?? (wire.role === "user" ? admitUser(wire) : undefined);
    },
  };
}
