import { useMemo } from "react";
import { beneath, type RequestOptions } from "#client/connection/request";
import { useProvider } from "./context.js";

export interface RuntimeAccess {
  /** The address of a route beneath `runtimeUrl`. */
  url(path: string): string;
  /** Calls it with the provider's headers. Rejects with a `CopilotError` unless the answer is 2xx. */
  request(path: string, options?: RequestOptions): Promise<Response>;
}

/** Reaches the `routes` that a feature adds to the Runtime. */
export function useRuntime(): RuntimeAccess {
  const { binding, copilot } = useProvider();
  return useMemo(
    () => ({
      url: (path) => beneath(binding.options.runtimeUrl, path),
      request: copilot.request,
    }),
    [binding, copilot],
  );
}
