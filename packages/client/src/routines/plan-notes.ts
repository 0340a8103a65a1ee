// What a routine needs to know of a plan, and its result does not say. An address may hold anything, so this is in the
// chat's notes, which stay on the device.
import type { Copilot } from "../copilot/api.js";
import { livePlans } from "../page/actions/live-plans.js";
import type { PageStep, StepDetails } from "../page/actions/plan.js";

const NOTE = "plans";
const MAX_KEPT = 50;

export interface PlanNote {
  id: string;
  /** The address at which it began. */
  start?: string;
  /** A job's result has its steps as they were written. By step, this is what the first row found, with that row's cells. */
  found?: Record<number, Pick<PageStep, "role" | "dialog"> & { cells?: string[] }>;
}

function notesOf({ notes }: Copilot): PlanNote[] {
  return (notes.get(NOTE) ?? []) as unknown as PlanNote[];
}

export function noteOn(copilot: Copilot, planId: string): PlanNote | undefined {
  return notesOf(copilot).find(({ id }) => id === planId);
}

export function notePlans(copilot: Copilot): () => void {
  return copilot.onEvent((event) => {
    if (event.type !== "step" || event.status !== "running" || event.call.toolName !== "act_on_page") return;
    const { record, table } = livePlans.getState().get(event.call.toolCallId) ?? {};
    if (!record || event.threadId !== copilot.store.getState().threadId) return;
    const { role, dialog, rowNumber } = Object(event.details) as StepDetails;
    const known = noteOn(copilot, record.id);
    if (known && (!rowNumber || known.found?.[event.index])) return;
    const start = event.index === 0 ? location.pathname + location.search + location.hash : undefined;
    const note = known ?? { id: record.id, start };
    const cells = dialog && rowNumber ? table?.rows[rowNumber - 1] : undefined;
    const found = rowNumber && { ...note.found, [event.index]: { role, dialog, cells } };
    const others = notesOf(copilot).filter(({ id }) => id !== record.id);
    copilot.notes.set(NOTE, JSON.parse(JSON.stringify([...others.slice(1 - MAX_KEPT), { ...note, found }])));
  });
}
