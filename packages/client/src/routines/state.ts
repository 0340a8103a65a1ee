// What the routines of one copilot share with their part of the chat.
import { createStore, type StoreApi } from "zustand/vanilla";
import type { CopilotError } from "#core/errors";
import { attempt } from "../history/browser/local-store.js";
import type { PageStep } from "../page/actions/plan.js";
import type { Draft } from "./draft.js";
import type { DraftStep } from "./draft-step.js";
import type { Routine, RoutineError } from "./routine.js";

export interface Entry {
  /** Of its record. The app's routines have none. */
  id?: string;
  name: string;
  routine?: Routine;
  /** Why there is no `routine`. */
  problem?: RoutineError;
}

export type PanelView =
  | { kind: "list" }
  | { kind: "start"; routine: Routine }
  | { kind: "recording"; steps: DraftStep[] }
  | { kind: "review"; draft: Draft };

export interface RoutinesState {
  entries: Entry[];
  /** Why the person's routines could not be read. */
  failure?: CopilotError;
  view?: PanelView;
}

export interface RoutinesContext {
  store: StoreApi<RoutinesState>;
  /** One list for each `addRoutines` that is in force. */
  shipped: Set<readonly Routine[]>;
  /** How often the list has been asked for, and which of those answers is shown. */
  reads: number;
  shownRead: number;
  /** `leave` stops listening, and leaves the recording for the next page. */
  recorder?: { finish(): void; leave(): void };
  /** A step in the chat's language, for a walk-through. */
  describe?: (step: PageStep) => string;
}

/** In sessionStorage, while a recording is under way or waits for its review. */
export const RECORDING_KEY = "sightline-recording";
export const REPAIR_TOPIC = "routine-repair";
export const WALK_TOPIC = "routine-walk";

const contexts = new WeakMap<object, RoutinesContext>();

export function routinesOf(copilot: object): RoutinesContext {
  const context = contexts.get(copilot) ?? {
    store: createStore<RoutinesState>(() => ({ entries: [] })),
    shipped: new Set(),
    reads: 0,
    shownRead: 0,
  };
  contexts.set(copilot, context);
  return context;
}

/** Ends the recording, if there is one, and forgets it. */
export function discardRecording(copilot: object): void {
  routinesOf(copilot).recorder?.leave();
  attempt(() => sessionStorage.removeItem(RECORDING_KEY));
}
