import { elementFor } from "../../outline/references.js";
import { StepFailure } from "../step-context.js";

export function elementByReference(reference: string): Element {
  try {
    return elementFor(reference);
  } catch {
    throw new StepFailure(
      `The reference ${JSON.stringify(reference)} is not on the page any more. Use a current one from read_page, or the target's name.`,
    );
  }
}
