import { useCallback, useContext, useEffect, useSyncExternalStore } from "react";
import { type CopilotError, toCopilotError } from "#core/errors";
import { CopilotContext } from "../../hooks/context.js";

/** Code that loads when first needed. Unlike `lazy`, it neither suspends nor throws, and a failure can be retried. */
export interface Chunk<Module> {
  load: () => void;
  /** Undefined while it loads, null if it could not. */
  get: () => Module | null | undefined;
  /** However many components wait for the code, only the first hears the cause of a failure. */
  subscribe: (listener: (failure?: CopilotError) => void) => () => void;
}

export function chunk<Module>(importer: () => Promise<Module>): Chunk<Module> {
  const listeners = new Set<(failure?: CopilotError) => void>();
  let module: Module | null | undefined;
  let requested = false;

  function settle(value: Module | null, failure?: CopilotError): void {
    module = value;
    requested = value !== null;
    for (const [at, listener] of [...listeners].entries()) listener(at ? undefined : failure);
  }

  return {
    load() {
      if (requested) return;
      requested = true;
      importer().then(settle, (thrown) =>
        settle(null, toCopilotError(thrown, "ui_failed", "Part of the chat's code could not be loaded: ")),
      );
    },
    get: () => module,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** The code, once it is there. It is fetched as soon as it is `needed`, and a failure goes to `onError`. */
export function useChunk<Module>(source: Chunk<Module>, needed = true): Module | null | undefined {
  const report = useContext(CopilotContext)?.copilot.reportError ?? console.error;
  const subscribe = useCallback(
    (changed: () => void) =>
      source.subscribe((failure) => {
        if (failure) report(failure);
        changed();
      }),
    [source, report],
  );
  useEffect(() => {
    if (needed) source.load();
  }, [source, needed]);
  return useSyncExternalStore(subscribe, source.get, () => undefined);
}
