import { CopilotError } from "#core/errors";

/** For the `catch` of an `import()` that a turn cannot go on without. */
export function codeFailure(cause: unknown): never {
  throw new CopilotError("network_error", "Part of the chat's code could not be loaded.", { cause });
}
