import type { StepContext } from "../../step-context.js";

/** One kind of field: how to read it, and how to write it. */
export interface Filler {
  read(): string;
  shows(value: string): boolean;
  /** The next is tried only while the field is still being edited, so the app is given one value, once. */
  writers: ((value: string, context: StepContext) => unknown)[];
  /** Puts back what the field held. Without it, the old text is written again. */
  restore?(): unknown;
}
