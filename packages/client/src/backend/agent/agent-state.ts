import { messageOf } from "#core/errors";
import { isObject, type JsonObject } from "#core/json";
import { applyPatch, fieldOf, isEqual } from "#core/json-patch";
import type { JsonValue } from "#core/messages";
import type { ConversationView } from "../../conversation/access.js";
import { applyEdit, checkEdit, type EditRecord, newRecord } from "../../state/edit-state.js";
import { merge } from "../../state/merge.js";
import type { SharedState } from "../../state/shared-state.js";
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

/** Follows an agent's state through one run, and makes its changes in the app. */
export interface AgentState {
  replace(snapshot: JsonValue): Promise<void>;
  patch(delta: unknown): Promise<void>;
  end(): void;
}

export function followState(order: RunOrder, steps: Steps, resumes: boolean): AgentState {
  const { conversation, sink, states, state: sent } = order;
  const kept = keptState(conversation);
  let document: JsonValue = { ...kept, ...sent };
  // A resumed agent may go on from its checkpoint, whose old values must not pass for changes that it made.
  const bases = new Map(Object.entries(resumes ? { ...sent, ...kept } : sent));
  const records = new Map<string, EditRecord>();
  /** Why the agent's latest value was not taken. While it streams one, that is no fault yet. */
  const faults = new Map<string, string>();
  let isTouched = false;

  function show({ key }: SharedState, record: EditRecord, status: "done" | "failed" = "done"): void {
    records.set(key, record);
    steps.putActivity({ type: "state", id: record.id, name: key, status, output: record });
  }

  async function follow(state: SharedState, base: JsonValue, proposed: JsonValue): Promise<void> {
    const record = records.get(state.key) ?? newRecord();
    if (!state.needsApproval) {
      const next = await applyEdit(state, { base, proposed }, record);
      bases.set(state.key, proposed);
      if (next.changes.length || next.refused.length) show(state, next);
      return;
    }
    await checkEdit(state, { base, proposed });
    const { changes } = merge(base, proposed, fieldOf(sent, state.key) ?? base);
    const told = "It was put to the person for approval. The state shows whether they took it.";
    if (changes.length || records.has(state.key))
      show(state, { ...record, changes, told, proposal: { base, proposed } });
  }

  async function replace(next: JsonValue): Promise<void> {
    const previous = document;
    document = next;
    for (const state of states) {
      const [base, proposed] = [bases.get(state.key), fieldOf(next, state.key)];
      const isSame = isTouched && isEqual(proposed, fieldOf(previous, state.key));
      if (base === undefined || proposed === undefined || isSame) continue;
      faults.delete(state.key);
      await follow(state, base, proposed).catch((thrown) => faults.set(state.key, messageOf(thrown)));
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
      for (const state of states) {
        const fault = faults.get(state.key);
        if (fault) show(state, { ...newRecord(), told: `It was not made, because ${fault}.` }, "failed");
      }
      faults.clear();
      const own = Object.entries(isObject(document) ? document : {}).filter(
        ([key]) => !ECHOED.includes(key) || Object.hasOwn(sent, key),
      );
      if (!isEqual(Object.fromEntries(own), kept)) sink.setNote(NOTE, Object.fromEntries(own));
    },
  };
}
