// A turn goes on across a page load only from this ticket. It is in sessionStorage, so it belongs to one tab.
import { parseJson } from "#core/json";
import type { Registry } from "../tools/registry.js";
import { attempt, getInTab } from "./browser/local-store.js";
import type { SavedProgress } from "./store.js";

const KEY = "sightline-page-load";
const LIFETIME_MS = 30_000;

/** Tells one save of a call from the next, since another tab may have taken the call up meanwhile. */
export function saveIdOf(progress: SavedProgress | undefined): string | undefined {
  return progress?.resume?.id ?? progress?.id;
}

/** Issues the ticket for a call's saved progress, or withdraws it. True if one was issued. */
export function expectPageLoad(progress: SavedProgress | undefined): boolean {
  return !!attempt(() => {
    if (!progress) return sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify([saveIdOf(progress), Date.now() + LIFETIME_MS]));
    return true;
  });
}

function ticketUntil(progress: SavedProgress): number {
  const [id, until] = (parseJson(getInTab(KEY) ?? "") ?? []) as [string?, number?];
  return (id === saveIdOf(progress) && until) || 0;
}

/** Whether the call can still go on: when the person says so, or in this tab by itself. */
export function mayGoOn(progress: SavedProgress): boolean {
  return progress.resume !== undefined || Date.now() < ticketUntil(progress);
}

/** Takes the ticket, if there is one for this progress, and waits until the new page offers the call's tool. */
export async function takePageLoad(progress: SavedProgress, tools: Registry<unknown>): Promise<boolean> {
  const until = ticketUntil(progress);
  if (!until) return false;
  expectPageLoad(undefined);
  while (!tools.get(progress.toolName) && Date.now() < until) await new Promise((resolve) => setTimeout(resolve, 100));
  return Date.now() < until;
}
