// What the timeline needs that a chat's messages do not hold: questions, steps, warnings and failures.
import { createStore, type StoreApi } from "zustand/vanilla";
import { parseJson } from "#core/json";
import { callKey } from "#core/messages";
import type { Copilot } from "../copilot/api.js";
import type { CopilotEvent } from "../events/copilot-event.js";
import { attempt } from "../history/browser/local-store.js";
import type { StepDetails } from "../page/actions/plan.js";
import type { Wait } from "../page/activity/waits.js";

const STORAGE_KEY = "sightline-devtools-journal";
const MAX_NOTES = 500;

export interface Note {
  key: string;
  /** The id of the message, or the `callKey` of the call, that it stands under. */
  under: string;
  kind: "question" | "step" | "warning" | "failure";
  text: string;
  status?: string;
  /** Absent until it begins. */
  began?: number;
  /** Absent until it ends. */
  ms?: number;
  waited?: Wait[];
}

export type Journal = StoreApi<{ notes: Note[] }>;

/** A job goes on across page loads, so the notes last as long as the tab. They hold no value that a step typed. */
export function openJournal(): Journal {
  const stored: unknown = parseJson(attempt(() => sessionStorage.getItem(STORAGE_KEY)) ?? "");
  return createStore(() => ({ notes: Array.isArray(stored) ? stored : [] }));
}

/** Until the returned function is called. */
export function keepJournal(copilot: Copilot, journal: Journal): () => void {
  // If it fails, the timeline lacks the steps of earlier pages, and nothing else.
  const save = (): void => attempt(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(journal.getState().notes)));
  const stopListening = copilot.onEvent((event) => {
    const { threadId, messages } = copilot.store.getState();
    const lastId = threadId === event.threadId ? messages.findLast(({ role }) => role !== "tool")?.id : undefined;
    const { notes } = journal.getState();
    const next = withEvent(notes, event, lastId, Date.now());
    if (next !== notes) journal.setState({ notes: next.slice(-MAX_NOTES) });
  });
  addEventListener("pagehide", save);
  return () => {
    stopListening();
    removeEventListener("pagehide", save);
  };
}

/** `lastId` is the last message of the event's chat, if that is the open one. */
function withEvent(notes: Note[], event: CopilotEvent, lastId: string | undefined, now: number): Note[] {
  const under = "call" in event ? callKey(event.call.stepId, event.call.toolCallId) : lastId;
  if (!under) return notes;
  const add = (note: Omit<Note, "key" | "under">): Note[] => [
    ...notes,
    { key: `${now} ${notes.length}`, under, ...note },
  ];

  switch (event.type) {
    case "warning":
      return add({ kind: "warning", text: `${event.warning.code}: ${event.warning.message}` });
    case "turn":
      return event.error ? add({ kind: "failure", text: `${event.error.code}: ${event.error.message}` }) : notes;
    case "question":
      return add({ kind: "question", text: event.topic ?? "approval or answer", status: "waiting", began: now });
    case "answer": {
      const asked = notes.findLast((note) => note.under === under && note.status === "waiting");
      const status = "approved" in event.answer ? (event.answer.approved ? "agreed" : "refused") : "answered";
      return asked ? notes.with(notes.indexOf(asked), { ...asked, status, ms: now - (asked.began ?? now) }) : notes;
    }
    case "step": {
      const details: Partial<StepDetails> = Object(event.details);
      const key = `${under} ${details.rowNumber} ${event.index}`;
      const at = notes.findLastIndex((note) => note.key === key);
      const earlier = notes[at];
      const began = earlier?.began ?? (event.status === "running" ? now : undefined);
      const isOver = event.status !== "running" && event.status !== "pending";
      const note: Note = {
        ...{ key, under, kind: "step", status: event.status, began },
        text: stepWords(event.index, details),
        ms: isOver && began !== undefined ? now - began : undefined,
        waited: [...(earlier?.waited ?? []), ...(Array.isArray(details.waited) ? details.waited : [])],
      };
      return earlier ? notes.with(at, note) : [...notes, note];
    }
    default:
      return notes;
  }
}

function stepWords(index: number, { rowNumber, action, role, name, in: place }: Partial<StepDetails>): string {
  const number = `${rowNumber ? `Row ${rowNumber}, step` : "Step"} ${index + 1}`;
  const words = [action, role, name && `"${name}"`, place && `in "${place}"`].filter(Boolean);
  return words.length > 0 ? `${number}: ${words.join(" ")}` : number;
}
