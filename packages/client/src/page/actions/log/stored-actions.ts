import type { Copilot } from "../../../copilot/api.js";
import type { Records } from "../../../history/records.js";

/** The records of steps that someone still lacks. */
export function storedActions(copilot: Pick<Copilot, "openRecords">): Promise<Records> {
  return copilot.openRecords("page-action", { onDevice: true });
}
