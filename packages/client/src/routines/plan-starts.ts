// The address at which each plan of a chat began, which is the first step of a routine made from it. An address may hold
// anything, so it is in the chat's notes, which stay on the device, and not in the plan's result.
import type { Copilot } from "../copilot/api.js";
import { livePlans } from "../page/actions/live-plans.js";

const NOTE = "planStarts";
const MAX_KEPT = 50;

function startsIn({ notes }: Copilot): [planId: string, path: string][] {
  return (notes.get(NOTE) ?? []) as [string, string][];
}

export function startOf(copilot: Copilot, planId: string): string | undefined {
  return startsIn(copilot).find(([id]) => id === planId)?.[1];
}

export function notePlanStarts(copilot: Copilot): () => void {
  return copilot.onEvent((event) => {
    if (event.type !== "step" || event.index > 0 || event.status !== "running") return;
    const id = livePlans.getState().get(event.call.toolCallId)?.record.id;
    if (!id || event.threadId !== copilot.store.getState().threadId || startOf(copilot, id)) return;
    const path = location.pathname + location.search + location.hash;
    copilot.notes.set(NOTE, [...startsIn(copilot).slice(1 - MAX_KEPT), [id, path]]);
  });
}
