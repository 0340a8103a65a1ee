import { CopilotError } from "#core/errors";

/** The advice is for the model, and says what to change. */
export function badData(advice: string): CopilotError {
  return new CopilotError("invalid_arguments", `Nothing was shown. ${advice}`);
}

/** Names or values for a message, which stays short however many and long they are. */
export function listed(...values: unknown[]): string {
  const some = values.slice(0, 60).map((value) => JSON.stringify(String(value).slice(0, 80)));
  return some.join(", ") + (values.length > some.length ? ", …" : "");
}
