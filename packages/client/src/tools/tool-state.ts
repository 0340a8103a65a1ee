import type { Activity, JsonValue } from "#core/messages";

/** One key of the AG-UI `state`, which each request carries for as long as the tool is offered. */
export interface ToolState {
  key: string;
  read(): JsonValue;
  /** Asked once in a run, when the server first sends a value for the key. */
  follow(run: StateRun): Promise<StateFollower>;
}

export interface StateRun {
  /** The value that the request carried. */
  sent: JsonValue;
  /** The value from which the server goes on, which is older if it resumes from a checkpoint. */
  base: JsonValue;
  /** Puts a card into the reply, or changes the one with this id. */
  show(card: Pick<Activity, "id" | "status" | "output">): void;
}

export interface StateFollower {
  /** The server's latest value, which may be incomplete while it streams. */
  take(proposed: JsonValue): Promise<void>;
  end(): void;
}
