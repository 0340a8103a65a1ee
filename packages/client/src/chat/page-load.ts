// A turn goes on across a page load only from this ticket. It is in sessionStorage, so it belongs to one tab.
import { parseJson } from "#core/json";
import type { ToolMessage } from "#core/messages";
import { attempt } from "../history/browser/local-store.js";
import type { Registry } from "../tools/registry.js";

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

/** Takes the ticket, if there is one for this progress, and waits until the new page offers the call's tool. */
export async function takePageLoad(progress: ToolMessage, tools: Registry<unknown>): Promise<boolean> {
  const [id, until] = (parseJson(attempt(() => sessionStorage.getItem(KEY)) ?? "") ?? []) as [string?, number?];
  if (id !== progress.id || !until) return false;
  expectPageLoad(undefined);
  while (!tools.get(progress.toolName) && Date.now() < until) await new Promise((resolve) => setTimeout(resolve, 100));
  return Date.now() < until;
}
