import type { ComponentType, ReactNode } from "react";
import { createRegistry, type Registry } from "#client/internal";
import { perEngine } from "./per-engine.js";
import { useCopilotEngine } from "./use-copilot.js";
import { useNames } from "./use-names.js";
import { useRegistration } from "./use-registration.js";

/** A place in the chat where mounted features draw. */
export interface Slot<Props> {
  /** Draws `Part` there while the caller is mounted. Define it outside of render. */
  useFill(name: string, Part: ComponentType<Props>): void;
  Parts(props: Props): ReactNode;
}

export function createSlot<Props extends object = object>(): Slot<Props> {
  const partsOf = perEngine((): Registry<ComponentType<Props>> => createRegistry());
  return {
    useFill: (name, Part) => useRegistration(partsOf(useCopilotEngine()), name, Part),
    Parts(props) {
      const parts = partsOf(useCopilotEngine());
      const names = useNames(parts);
      return names && parts.entries().map(([name, Part]) => <Part key={name} {...props} />);
    },
  };
}

/** Above the composer's box. */
export const aboveComposer = /* @__PURE__ */ createSlot();
/** Among the composer's buttons. */
export const composerButtons = /* @__PURE__ */ createSlot();
