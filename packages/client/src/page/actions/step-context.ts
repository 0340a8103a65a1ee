import type { Motion, RestOptions } from "../activity/motion.js";
import type { Masks } from "../privacy/masks.js";
import type { SharedLine } from "../privacy/question.js";

export interface PageContext {
  /** Fires on Stop, and when the person uses the page themselves. */
  signal: AbortSignal;
  findMasks(): Masks;
  /** When the work came to this page, if it began in an earlier one. */
  arrivedAt?: number;
}

/** For a step whose events are being sent. */
export interface StepContext extends PageContext {
  /** Waits until all that the step set in motion has ended. Throws if the app refused it, or is still busy. */
  rest(options?: RestOptions): Promise<void>;
  /** Whether the app has done anything about the step. */
  hasAnswer(): boolean;
  /** Whether the app has sent its server something that was not refused. */
  hasWritten(): boolean;
  touched: Motion["touched"];
}

/**
 * Why a step is not done:
 * - `failed`: it did not take.
 * - `silent`: it was sent, and there is no sign either way. A `wait_for` may still find one.
 * - `busy`: it was sent, and the page is still at work. A `wait_for` may outwait that.
 * - `doubtful`: it was sent, and the signs disagree.
 */
export type Setback = "failed" | "silent" | "busy" | "doubtful";

/** The message is ours alone. Words of the page go in `evidence`, which needs consent. */
export class StepFailure extends Error {
  readonly evidence: SharedLine[];
  readonly kind: Setback;

  constructor(message: string, evidence: SharedLine[] = [], kind: Setback = "failed") {
    super(message);
    this.evidence = evidence;
    this.kind = kind;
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
export interface FieldChange {
  field: Element;
  /** What the field showed until then. */
  before: string;
  /** Whether the field still shows what the step put there. */
  holds(): boolean;
  /** Throws a `StepFailure` if the field does not take its old value. */
  undo(context: StepContext): Promise<unknown>;
}

/** Waits for the app, and then throws unless this holds. If the app has saved something, it may have worked all the same. */
export async function confirm(holds: () => boolean, context: StepContext, problem: string): Promise<void> {
  await context.rest({ until: holds });
  if (!holds()) throw new StepFailure(problem, [], context.hasWritten() ? "doubtful" : "failed");
}

const NO_REACTION = "It was sent, but the page showed no reaction.";

/** For an event whose effect cannot be foretold. */
export async function confirmAnswer(context: StepContext, isAlsoAnswer: () => boolean = () => false): Promise<void> {
  const until = (): boolean => context.hasAnswer() || isAlsoAnswer();
  await context.rest({ until, mayLeadOn: !isAlsoAnswer() });
  if (!until()) throw new StepFailure(NO_REACTION, [], "silent");
}
