import { messageOf } from "#core/errors";
import type { JsonValue } from "#core/messages";
import type { StateFollower, StateRun } from "../tools/tool-state.js";
import { applyEdit, checkEdit, type EditRecord, newRecord } from "./edit-state.js";
import { merge } from "./merge.js";
import type { SharedState } from "./shared-state.js";

const PROPOSED = "It was put to the person for approval. The state shows whether they took it.";

/** Makes in the app the changes that a server makes to a shared state in one run, all on one card. */
export function followState(state: SharedState, run: StateRun): StateFollower {
  let { base } = run;
  let shown: EditRecord | undefined;
  /** Why the latest value was not taken. While the server streams one, that is no fault yet. */
  let fault: string | undefined;

  function show(record: EditRecord, status: "done" | "failed" = "done"): void {
    shown = record;
    run.show({ id: record.id, status, output: record });
  }

  async function apply(proposed: JsonValue): Promise<void> {
    const record = await applyEdit(state, { base, proposed }, shown ?? newRecord());
    base = proposed;
    if (record.changes.length || record.refused.length) show(record);
  }

  async function propose(proposed: JsonValue): Promise<void> {
    await checkEdit(state, { base, proposed });
    const { changes } = merge(base, proposed, run.sent ?? base);
    if (changes.length || shown)
      show({ ...(shown ?? newRecord()), changes, told: PROPOSED, proposal: { base, proposed } });
  }

  return {
    async take(proposed) {
      fault = undefined;
      await (state.needsApproval ? propose : apply)(proposed).catch((thrown) => {
        fault = messageOf(thrown);
      });
    },
    end() {
      if (fault) show({ ...newRecord(), told: `It was not made, because ${fault}.` }, "failed");
      fault = undefined;
    },
  };
}
