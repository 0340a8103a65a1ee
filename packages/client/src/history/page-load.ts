// A turn goes on across a page load only from this ticket. It is in sessionStorage, so it belongs to one tab.
import { parseJson } from "#core/json";
import type { ToolMessage } from "#core/messages";
import type { Registry } from "../tools/registry.js";
import { attempt } from "./browser/local-store.js";

const KEY = "sightline-page-load";
const LIFETIME_MS = 30_000;

/** Issues the ticket for a call's saved progress, or withdraws it. True if one was issued. */
export function expectPageLoad(progress: ToolMessage | undefined): boolean {
  return !!attempt(() => {
    if (!progress) return sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify([progress.id, Date.now() + LIFETIME_MS]));
    return true;
  });
}

function ticketUntil(progress: ToolMessage): number {
  const [id, until] = (parseJson(attempt(() => sessionStorage.getItem(KEY)) ?? "") ?? []) as [string?, number?];
  return (id === progress.id && until) || 0;
}

/** Whether this tab is about to go on with the call. */
export function isPageLoadExpected(progress: ToolMessage): boolean {
  return Date.now() < ticketUntil(progress);
}

/** Takes the ticket, if there is one for this progress, and waits until the new page offers the call's tool. */
export async function takePageLoad(progress: ToolMessage, tools: Registry<unknown>): Promise<boolean> {
  const until = ticketUntil(progress);
  if (!until) return false;
  expectPageLoad(undefined);
  while (!tools.get(progress.toolName) && Date.now() < until) await new Promise((resolve) => setTimeout(resolve, 100));
  return Date.now() < until;
}
