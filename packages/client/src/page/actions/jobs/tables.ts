// A job's rows are too many for its result, and a file's need not be read again in each page. They stay in the chat's notes.
import type { ChatNotes } from "../../../tools/client-tool.js";
import type { JobTable } from "../plan.js";

const NOTE = "jobTables";
/** For one job's rows, and also for all that a chat keeps. */
export const MAX_CHARACTERS = 500_000;

type Kept = [planId: string, table: { columns: string[]; rows: string[][] }][];

export function sizeOf({ rows }: JobTable): number {
  return rows.flat().reduce((sum, cell) => sum + cell.length, 0);
}

export function keptTable(notes: ChatNotes, planId: string): JobTable | undefined {
  return (notes.get(NOTE) as Kept | undefined)?.find(([id]) => id === planId)?.[1];
}

export function keepTable(notes: ChatNotes, planId: string, table: JobTable): void {
  let room = MAX_CHARACTERS;
  const newestFirst: Kept = [[planId, table], ...((notes.get(NOTE) as Kept | undefined) ?? [])];
  const fits = ([, one]: Kept[number]): boolean => {
    room -= sizeOf(one);
    return room >= 0;
  };
  notes.set(NOTE, newestFirst.filter(fits));
}
