import { toCopilotError } from "#core/errors";

/** For the `catch` of an `import()` that a turn cannot go on without. */
export function codeFailure(thrown: unknown): never {
  throw toCopilotError(thrown, "network_error", "Part of the chat's code could not be loaded: ");
}
