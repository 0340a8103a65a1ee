import type { AssistantMessage } from "../messages.js";
import { STEP_FIELDS } from "../thread/message-shape.js";

type Name = keyof typeof STEP_FIELDS;

export const STEP_FIELD_NAMES = Object.keys(STEP_FIELDS) as Name[];

export function stepFieldsOf(holder: Pick<AssistantMessage, Name> = {}): Pick<AssistantMessage, Name> {
  return Object.fromEntries(STEP_FIELD_NAMES.map((name) => [name, holder[name]]));
}
