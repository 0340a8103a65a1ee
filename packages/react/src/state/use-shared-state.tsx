import { type Dispatch, type ReactNode, type SetStateAction, useEffect, useMemo } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import { shareState } from "#client/state/share-state";
import { type SharedStateOptions, stateToolName } from "#client/state/shared-state";
import { toCopilotError } from "#core/errors";
import { chunk } from "../components/loading/chunk.js";
import { Lazy } from "../components/loading/lazy.js";
import { perEngine } from "../hooks/per-engine.js";
import type { ToolCallProps } from "../hooks/tool-looks.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { useLatest } from "../hooks/use-latest.js";
import { useTool } from "../hooks/use-tool.js";

export interface UseSharedStateOptions<Value> extends Omit<SharedStateOptions<Value>, "get" | "set"> {
  initial: NoInfer<Value>;
}

/** One value for all the components that name its key. */
interface Entry {
  store: StoreApi<unknown>;
  users: number;
  unshare?: () => void;
}

const entriesOf = /* @__PURE__ */ perEngine(() => new Map<string, Entry>());
const cardChunk = /* @__PURE__ */ chunk(() => import("./state-card.js"));

function render(call: ToolCallProps): ReactNode {
  return <Lazy code={cardChunk} show={(code) => <code.EditCard call={call} />} />;
}

/** Like `useState`, for a value that the model can edit too. It lasts while a component with this key is mounted. */
export function useSharedState<Value>(
  key: string,
  options: UseSharedStateOptions<Value>,
): [Value, Dispatch<SetStateAction<Value>>] {
  const copilot = useCopilotEngine();
  const { description, needsApproval } = options;
  const latest = useLatest(options);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `initial` counts once for each key
  const { entry, setValue } = useMemo(() => {
    const held = entriesOf(copilot).get(key) ?? { store: createStore<unknown>(() => options.initial), users: 0 };
    entriesOf(copilot).set(key, held);
    return { entry: held, setValue: (next: unknown) => held.store.setState(next, true) };
  }, [copilot, key]);

  useEffect(() => {
    entriesOf(copilot).set(key, entry);
    entry.users++;
    entry.unshare?.();
    try {
      const get = entry.store.getState as () => Value;
      const { schema } = latest.current;
      entry.unshare = shareState(copilot, key, { description, needsApproval, schema, get, set: setValue });
    } catch (thrown) {
      copilot.reportError(toCopilotError(thrown, "invalid_usage", `The state "${key}" cannot be shared: `));
    }
    return () => {
      if (--entry.users) return;
      entry.unshare?.();
      entriesOf(copilot).delete(key);
    };
  }, [copilot, key, entry, setValue, description, needsApproval, latest]);

  useTool(stateToolName(key), { render });
  return [useStore(entry.store) as Value, setValue];
}
