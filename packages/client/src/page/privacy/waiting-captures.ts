// What each capture in the composer shows. A reload keeps the picture, so the chat's notes keep its places.
import type { JsonValue } from "#core/messages";
import type { ChatNotes } from "../../tools/client-tool.js";
import type { View } from "./beneath.js";
import { counted } from "./hidden-places.js";

const NOTE = "waitingCaptures";

/** By attachment id. These have the nodes and their words too. */
const inMemory = new Map<string, View>();

function storedIn(notes: ChatNotes): Record<string, View> {
  return (notes.get(NOTE) ?? {}) as unknown as Record<string, View>;
}

export function viewOfCapture(notes: ChatNotes, id: string): View | undefined {
  return inMemory.get(id) ?? storedIn(notes)[id];
}

/** Keeps the view of a capture, and forgets those of all but the `waiting` attachments. */
export function keepCapture(notes: ChatNotes, id: string, view: View, waiting: (string | undefined)[]): void {
  for (const other of inMemory.keys()) if (!waiting.includes(other)) inMemory.delete(other);
  inMemory.set(id, view);
  const places = counted(view.sights.map(({ sighting }) => sighting));
  const sights = view.sights.map((one, at) => ({
    ...one,
    sighting: { route: one.sighting.route, place: places[at]?.place },
  }));
  const others = Object.entries(storedIn(notes)).filter(([other]) => waiting.includes(other));
  const stored = { ...Object.fromEntries(others), [id]: { area: view.area, sights } };
  notes.set(NOTE, JSON.parse(JSON.stringify(stored)) as JsonValue);
}
