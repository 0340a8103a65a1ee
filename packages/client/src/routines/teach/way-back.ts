// Back leads to an address, and `/customers/7` would be the same customer in every run. So the way there is gone again.
import { RECORD_ID } from "../draft.js";
import type { DraftStep } from "../draft-step.js";

const BY_PERSON: DraftStep = { action: "click", role: "link", byPerson: true };

/** The steps that stand for the person's going to this address. It is empty if it repeats something masked. */
export function wayTo(address: string, steps: DraftStep[]): DraftStep[] {
  if (!address) return [{ ...BY_PERSON }];
  const arrived = steps.findIndex(({ from }) => from === address);
  if (arrived < 0) return [{ action: "go_to", value: address }];
  let first = arrived;
  while (steps[first - 1]?.isPlainLink) first--;
  const value = steps[first]?.from ?? "";
  // A button led to that record, and may have made it.
  const isOneRecord = first > 0 && steps[first - 1]?.action !== "go_to" && value.search(RECORD_ID) >= 0;
  if (!value || isOneRecord) return [{ ...BY_PERSON }];
  return [{ action: "go_to", value }, ...steps.slice(first, arrived).map((step) => ({ ...step }))];
}
