import { type ReactNode, useEffect, useState } from "react";
import { messageOf } from "#core/errors";
import type { ModelOutput } from "#core/messages";
import { useRuntime } from "../hooks/use-runtime.js";

const REFRESH_MS = 1000;

export const count = (number: number): string => number.toLocaleString("en");
export const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
export const pretty = (value: unknown): string => JSON.stringify(value, null, 2);

export function outputText(output: ModelOutput): string {
  if (output.type === "text") return output.text;
  if (output.type !== "content") return pretty(output.value);
  return output.content.map((part) => (part.type === "text" ? part.text : `[${part.mediaType}]`)).join("\n");
}

interface DisclosureProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  /** Called only while it is open. */
  children: () => ReactNode;
}

export function Disclosure({ summary, defaultOpen = false, children }: DisclosureProps): ReactNode {
  const [isOpen, setOpen] = useState(defaultOpen);
  return (
    <details
      open={isOpen}
      onToggle={({ target, currentTarget }) => target === currentTarget && setOpen(currentTarget.open)}
    >
      <summary>{summary}</summary>
      {isOpen && children()}
    </details>
  );
}

export function Status({ status }: { status: string }): ReactNode {
  return <span data-status={status}>{status}</span>;
}

export interface Reading<Value> {
  value?: Value;
  problem?: string;
}

/** The JSON at a route of the Runtime. It is asked for again when `version` changes. */
export function useFromRuntime<Value>(path: string, version?: unknown): Reading<Value> {
  const { request } = useRuntime();
  const [reading, setReading] = useState<Reading<Value>>({});
  // biome-ignore lint/correctness/useExhaustiveDependencies: `version` is there to run it again
  useEffect(() => {
    const leaving = new AbortController();
    request(path, { signal: leaving.signal })
      .then(async (response) => ({ value: await response.json() }))
      .catch((thrown) => ({ problem: messageOf(thrown) }))
      .then((next) => leaving.signal.aborted || setReading(next));
    return () => leaving.abort();
  }, [request, path, version]);
  return reading;
}

/** Reads again and again. A timer that a change of the page set would count as the app's, and hold up a step. */
export function useLive<Value>(read: () => Value): Reading<Value> {
  const [reading, setReading] = useState<Reading<Value>>({});
  useEffect(() => {
    let restsUntil = 0;
    function refresh(): void {
      const start = performance.now();
      if (start < restsUntil) return;
      try {
        setReading({ value: read() });
      } catch (thrown) {
        setReading({ problem: messageOf(thrown) });
      }
      // On a large page, reading takes at most a fifth of the time.
      restsUntil = start + 5 * (performance.now() - start);
    }
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, [read]);
  return reading;
}
