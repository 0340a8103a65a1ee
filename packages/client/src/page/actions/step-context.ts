import { untilAborted } from "#core/abort";
import { settle } from "../outline/settle.js";
import type { Masks } from "../privacy/masks.js";
import type { SharedLine } from "../privacy/page-access.js";

const POLL_MS = 50;
/** On a busy device a limit can pass before the page has had a turn. */
const MIN_LOOKS = 8;

export interface StepContext {
  /** Fires on Stop, and when the person uses the page themselves. */
  signal: AbortSignal;
  findMasks(): Masks;
}

/** A step did not take. The message is ours alone. Words of the page go in `evidence`, which needs consent. */
export class StepFailure extends Error {
  readonly evidence: SharedLine[];

  constructor(message: string, evidence: SharedLine[] = []) {
    super(message);
    this.evidence = evidence;
  }
}

/** The step was held back because it is no longer what was approved. `value` is the label that a choice really has. */
export class StepChanged extends Error {
  readonly value: string | undefined;

  constructor(value?: string) {
    super();
    this.value = value;
  }
}

/** What a fill or a choice did to a field. */
export interface Change {
  field: Element;
  /** Whether the field still shows what the step put there. */
  holds(): boolean;
  /** Throws a `StepFailure` if the field does not take its old value. */
  undo(context: StepContext): Promise<unknown>;
}

export function pause(milliseconds: number, signal: AbortSignal): Promise<unknown> {
  return untilAborted(() => new Promise((resume) => setTimeout(resume, milliseconds)), signal);
}

/** The first truthy thing that `look` gives within the limit. */
export async function waitFor<Found>(
  look: () => Found,
  signal: AbortSignal,
  limitMs = 1000,
): Promise<NonNullable<Found> | undefined> {
  const deadline = performance.now() + limitMs;
  for (let looks = 1; ; looks++) {
    signal.throwIfAborted();
    const found = look();
    if (found) return found;
    if (looks >= MIN_LOOKS && performance.now() > deadline) return undefined;
    await pause(POLL_MS, signal);
  }
}

/** Gives the app time to draw its answer to an event. */
export function letPageReact(signal: AbortSignal): Promise<unknown> {
  return settle(signal, { quietMs: 50, limitMs: 1000 });
}
