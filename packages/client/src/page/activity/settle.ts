import { pageScopes } from "../dom/contents.js";
import { follow, isRestless, learnBackground } from "./background.js";
import { promptedUnderWay } from "./background-requests.js";
import { pause, waitFor } from "./clock.js";
import { lastingSigns, loadingSigns, transitionsIn } from "./signs.js";

const POLL_MS = 50;
/** A page that always changes somewhere new is never quiet. */
const MAX_RESTLESS_MS = 1500;

export interface SettleOptions {
  /** How long the page must go without a change. */
  quietMs?: number;
  limitMs?: number;
  /** Called now and then while the page changes. */
  onChange?: () => void;
}

/**
 * For a page that no step of ours has just worked: waits until the requests that the person began have ended, and the
 * page has stopped changing and shows no sign of loading, or until the limit.
 */
export async function settle(
  signal: AbortSignal,
  { quietMs = 300, limitMs = 5000, onChange }: SettleOptions = {},
): Promise<{ isLoading: boolean }> {
  const scopes = pageScopes();
  const start = performance.now();
  let changedAt = start;
  let loadingAt = start;
  let hasChanged = false;
  function onChanges(records: MutationRecord[]): boolean {
    const now = performance.now();
    hasChanged = true;
    if (!records.every((record) => isRestless(record, now))) changedAt = now;
    return false;
  }
  const watching = new AbortController();
  learnBackground(scopes);
  follow({ onChanges, onTimeline() {} }, watching.signal);
  try {
    for (;;) {
      await pause(Math.min(POLL_MS, quietMs), signal);
      const now = performance.now();
      if (hasChanged) onChange?.();
      hasChanged = false;
      const isFetching = promptedUnderWay().length > 0;
      if (isFetching) loadingAt = now;
      if (isFetching || transitionsIn(scopes).length > 0) changedAt = now;
      const isOver = now - start >= limitMs;
      if (!isOver && (isFetching || now - changedAt < quietMs) && now - loadingAt < MAX_RESTLESS_MS) continue;

      const signs = loadingSigns(scopes);
      // A short wait says nothing of whether a spinner is there to stay.
      if (isOver && limitMs > MAX_RESTLESS_MS) for (const sign of signs) lastingSigns.add(sign);
      if (isOver || signs.every((sign) => lastingSigns.has(sign))) return { isLoading: isFetching || signs.length > 0 };
      loadingAt = now;
    }
  } finally {
    watching.abort();
  }
}

/** Before a plan begins: waits for what the page is loading. False if a request outlasts the limit, which it does once. */
export async function untilLoaded(scopes: ParentNode[], signal: AbortSignal, limitMs: number): Promise<boolean> {
  if (promptedUnderWay().length === 0 && loadingSigns(scopes).every((sign) => lastingSigns.has(sign))) return true;
  const hasEnded = await waitFor(() => promptedUnderWay().length === 0, signal, limitMs);
  if (hasEnded) await settle(signal, { quietMs: 100 });
  else for (const request of promptedUnderWay()) request.owner = "page";
  return hasEnded;
}
