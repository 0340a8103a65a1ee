import { useEffect, useMemo } from "react";
import { addAppMap } from "#client/app-map/add-app-map";
import type { AppMap } from "#client/app-map/pages";
import { toCopilotError } from "#core/errors";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { useLatest } from "../hooks/use-latest.js";

/** Lets the model name, link to and open these pages while the component is mounted. */
export function useAppMap({ pages, navigate }: AppMap): void {
  const copilot = useCopilotEngine();
  const latest = useLatest(navigate);
  const hasRouter = navigate !== undefined;
  // A list that is written inline is a new one in each render.
  const json = useMemo(() => JSON.stringify({ pages }, ["pages", "path", "title", "description"]), [pages]);
  useEffect(() => {
    const callLatest = (path: string): unknown => latest.current?.(path);
    try {
      return addAppMap(copilot, { ...JSON.parse(json), navigate: hasRouter ? callLatest : undefined });
    } catch (thrown) {
      copilot.reportError(toCopilotError(thrown, "invalid_usage"));
    }
  }, [copilot, json, hasRouter, latest]);
}
