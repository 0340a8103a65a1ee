// The person's routines, kept as records beside their chats, and those that the app ships.
import { CopilotError, messageOf } from "#core/errors";
import { newId } from "#core/ids";
import type { JsonValue } from "#core/messages";
import type { Copilot } from "../copilot/api.js";
import { checkRoutine, isSameRoutine, MAX_NAME, type Routine } from "./routine.js";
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
      problem: messageOf(thrown),
    };
  }
}

/** An import may bring a second routine of one name. */
function withOwnNames(entries: Entry[]): Entry[] {
  const named: Entry[] = [];
  for (const entry of entries) {
    let { name } = entry;
    for (let count = 2; named.some((one) => isSameRoutine(one.name, name)); count++)
      name = `${entry.name.slice(0, MAX_NAME - 6)} (${count})`;
    named.push({ ...entry, name, routine: entry.routine && { ...entry.routine, name } });
  }
  return named;
}

/** Reads them anew, since another tab or device may have changed them. The person's own stands in for the app's of its name. */
export async function loadRoutines(copilot: Copilot): Promise<Entry[]> {
  const { store, shipped } = routinesOf(copilot);
  function publish(own: Entry[]): Entry[] {
    const apps = [...shipped].flat().map((routine) => entryOf(routine));
    const isShown = (app: Entry): boolean => !own.some((one) => one.routine && isSameRoutine(one.name, app.name));
    const entries = withOwnNames([...apps.filter(isShown), ...own]).sort((a, b) => a.name.localeCompare(b.name));
    store.setState({ entries });
    return entries;
  }
  try {
    const records = await (await copilot.openRecords(KIND)).list();
    store.setState({ failure: undefined });
    return publish(records.map(({ id, value }) => entryOf(value, id)));
  } catch (thrown) {
    // The app's routines are still listed.
    store.setState({ failure: thrown as CopilotError });
    return publish([]);
  }
}

async function findEntry(copilot: Copilot, name: string): Promise<Entry | undefined> {
  const entry = (await loadRoutines(copilot)).find((one) => isSameRoutine(one.name, name));
  const { failure } = routinesOf(copilot).store.getState();
  if (!entry && failure) throw failure;
  return entry;
}

export async function findRoutine(copilot: Copilot, name: string): Promise<Routine> {
  const entry = await findEntry(copilot, name);
  if (entry?.routine) return entry.routine;
  const cause = entry
    ? `The routine cannot be used. ${entry.problem}`
    : `No routine is named ${JSON.stringify(name.slice(0, MAX_NAME))}.`;
  throw new CopilotError("invalid_arguments", cause);
}

/** Replaces the person's routine of that name. One that this version cannot read is kept. */
export async function saveRoutine(copilot: Copilot, given: unknown): Promise<void> {
  const routine = checkRoutine(given);
  const entry = await findEntry(copilot, routine.name);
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
      copilot.reportError(new CopilotError("invalid_usage", `The routine "${name}" cannot be used. ${problem}`));
  }
}
