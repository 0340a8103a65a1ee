import { messageOf } from "#core/errors";
import { isObject, type JsonObject } from "#core/json";
import { applyPatch, fieldOf, isEqual } from "#core/json-patch";
import type { JsonValue } from "#core/messages";
import type { ConversationView } from "../../conversation/access.js";
import type { StateFollower, ToolState } from "../../tools/tool-state.js";
import type { RunOrder } from "../backend.js";
import { malformed } from "../stream/read-events.js";
import type { Steps } from "./steps.js";

const NOTE = "agent state";

/** LangGraph's state repeats the request, pictures and all. */
const ECHOED = ["messages", "tools", "ag-ui", "copilotkit"];

/** The agent's state as its last run left it. An agent without a memory needs it back. */
export function keptState(conversation: ConversationView): JsonObject {
  return [conversation.view.notes?.[NOTE]].find(isObject) ?? {};
}

/** Follows an agent's state through one run, and gives each key to the tool that holds it. */
interface AgentState {
  replace(snapshot: JsonValue): Promise<void>;
  patch(delta: unknown): Promise<void>;
  end(): void;
}

export function followAgentState(order: RunOrder, steps: Steps, resumes: boolean): AgentState {
  const { conversation, sink, states, state: sent } = order;
  const kept = keptState(conversation);
  let document: JsonValue = { ...kept, ...sent };
  // A resumed agent may go on from its checkpoint, whose old values must not pass for changes that it made.
  const bases = resumes ? { ...sent, ...kept } : sent;
  const followers = new Map<string, StateFollower>();
  let isTouched = false;

  async function followerOf(state: ToolState): Promise<StateFollower> {
    const { key } = state;
    const follower =
      followers.get(key) ??
      (await state.follow({
        sent: sent[key] ?? null,
        base: bases[key] ?? null,
        show: ({ id, ...card }) => steps.putActivity({ type: "state", id, name: key, ...card }),
      }));
    followers.set(key, follower);
    return follower;
  }

  async function replace(next: JsonValue): Promise<void> {
    const previous = document;
    document = next;
    for (const state of states) {
      const proposed = fieldOf(next, state.key);
      const isSame = isTouched && isEqual(proposed, fieldOf(previous, state.key));
      if (proposed !== undefined && !isSame) await (await followerOf(state)).take(proposed);
    }
    isTouched = true;
  }

  return {
    replace,
    patch(delta) {
      try {
        return replace(applyPatch(document, delta));
      } catch (thrown) {
        throw malformed(`in STATE_DELTA, ${messageOf(thrown)}`);
      }
    },
    end() {
      for (const { key } of states) followers.get(key)?.end();
      const own = Object.entries(isObject(document) ? document : {}).filter(
        ([key]) => !ECHOED.includes(key) || Object.hasOwn(sent, key),
      );
      if (!isEqual(Object.fromEntries(own), kept)) sink.setNote(NOTE, Object.fromEntries(own));
    },
  };
}
