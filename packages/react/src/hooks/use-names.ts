import { useSyncExternalStore } from "react";
import type { Registry } from "#client/internal";

/** The names in a registry. Unlike its values, they do not change with each render of the host. */
export function useNames(registry: Registry<unknown>): string {
  const read = (): string =>
    registry
      .entries()
      .map(([name]) => name)
      .join(" ");
  return useSyncExternalStore(registry.subscribe, read, () => "");
}
