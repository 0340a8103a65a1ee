// The person's routines, kept as records beside their chats, and those that the app ships.
import { CopilotError } from "#core/errors";
import { newId } from "#core/ids";
import type { JsonValue } from "#core/messages";
import type { Copilot } from "../copilot/api.js";
import { checkRoutine, checkRunnable, isSameRoutine, MAX_NAME, type Routine, type RoutineError } from "./routine.js";
import { type Entry, routinesOf } from "./state.js";

const KIND = "routine";

function entryOf(value: unknown, id?: string): Entry {
  try {
    const routine = checkRoutine(value);
    return { id, name: routine.name, routine };
  } catch (thrown) {
    const { name } = Object(value);
    return {
      id,
      name: (typeof name === "string" && name.trim().slice(0, MAX_NAME)) || "?",
      problem: thrown as RoutineError,
    };
  }
}

/** An import may bring a second routine of one name. */
function withOwnNames(entries: Entry[]): Entry[] {
  const named: Entry[] = [];
  // One that cannot be read must not take the name from one that can.
  for (const entry of entries.toSorted((a, b) => Number(!a.routine) - Number(!b.routine))) {
    let { name } = entry;
    for (let count = 2; named.some((one) => isSameRoutine(one.name, name)); count++)
      name = `${entry.name.slice(0, MAX_NAME - 6)} (${count})`;
    named.push({ ...entry, name, routine: entry.routine && { ...entry.routine, name } });
  }
  return named;
}

/** The person's own stands in for the app's of its name. `read` says which look at the storage found them. */
export function showRoutines(copilot: Copilot, own: Entry[], read = ++routinesOf(copilot).reads): Entry[] {
  const context = routinesOf(copilot);
  const apps = [...context.shipped].flat().map((routine) => entryOf(routine));
  const isShown = (app: Entry): boolean => !own.some((one) => one.routine && isSameRoutine(one.name, app.name));
  const entries = withOwnNames([...apps.filter(isShown), ...own]).sort((a, b) => a.name.localeCompare(b.name));
  // A slow answer must not bring back what has been deleted since.
  if (read > context.shownRead) context.store.setState({ entries });
  context.shownRead = Math.max(read, context.shownRead);
  return entries;
}

/** Reads them anew, since another tab or device may have changed them. */
export async function loadRoutines(copilot: Copilot): Promise<Entry[]> {
  const context = routinesOf(copilot);
  const read = ++context.reads;
  let own: Entry[] = [];
  try {
    own = (await (await copilot.openRecords(KIND)).list()).map(({ id, value }) => entryOf(value, id));
    context.store.setState({ failure: undefined });
  } catch (thrown) {
    // The app's routines are still listed.
    context.store.setState({ failure: thrown as CopilotError });
  }
  return showRoutines(copilot, own, read);
}

/** A routine that seems to be missing may only be out of reach. */
export function throwIfLoadFailed(copilot: Copilot): void {
  const { failure } = routinesOf(copilot).store.getState();
  if (failure) throw failure;
}

async function findEntry(copilot: Copilot, name: string): Promise<Entry | undefined> {
  const entry = (await loadRoutines(copilot)).find((one) => isSameRoutine(one.name, name));
  if (!entry) throwIfLoadFailed(copilot);
  return entry;
}

export async function findRoutine(copilot: Copilot, name: string): Promise<{ routine: Routine; isShipped: boolean }> {
  const entry = await findEntry(copilot, name);
  if (entry?.routine) return { routine: entry.routine, isShipped: !entry.id };
  const cause = entry
    ? `The routine cannot be used. ${entry.problem?.message}`
    : `No routine is named ${JSON.stringify(name.slice(0, MAX_NAME))}.`;
  throw new CopilotError("invalid_arguments", cause);
}

/** Replaces the person's routine of that name. One that this version cannot read is kept. */
export async function saveRoutine(copilot: Copilot, given: unknown): Promise<void> {
  const routine = await checkRunnable(given);
  const entry = await findEntry(copilot, routine.name);
  throwIfLoadFailed(copilot);
  const id = (entry?.routine && entry.id) || newId();
  await (await copilot.openRecords(KIND)).save(id, routine as unknown as JsonValue);
  await loadRoutines(copilot);
}

export async function removeRoutine(copilot: Copilot, name: string): Promise<void> {
  const id = (await findEntry(copilot, name))?.id;
  if (!id) throw new CopilotError("invalid_usage", `The person has no routine named ${JSON.stringify(name)}.`);
  await (await copilot.openRecords(KIND)).remove(id);
  await loadRoutines(copilot);
}

/** A developer's mistake goes to `onError`. */
export function reportShipped(copilot: Copilot, routines: readonly Routine[]): void {
  for (const { name, problem } of routines.map((routine) => entryOf(routine))) {
    if (problem)
      copilot.reportError(
        new CopilotError("invalid_usage", `The routine "${name}" cannot be used. ${problem.message}`),
      );
  }
}
