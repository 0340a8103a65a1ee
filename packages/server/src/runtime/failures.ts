import { CopilotError, type ErrorCode } from "#core/errors";
import type { RunIdentity, RuntimeOptions } from "./options.js";

const STATUS: Partial<Record<ErrorCode, number>> = {
  invalid_request: 400,
  invalid_image: 400,
  invalid_attachment: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  approval_expired: 409,
  thread_busy: 409,
  image_too_large: 413,
  request_too_large: 413,
  storage_full: 413,
  quota_exceeded: 429,
  rate_limited: 429,
  storage_failed: 503,
};

/** An error with another status than its code has, or with headers. */
export class HttpError extends CopilotError {
  readonly init: ResponseInit;

  constructor(code: ErrorCode, message: string, init: ResponseInit) {
    super(code, message);
    this.init = init;
  }
}

/** For a mistake in the options of `createRuntime`. */
export function wrongOption(need: string): CopilotError {
  return new CopilotError("invalid_usage", `createRuntime needs ${need}.`);
}

export function isOutage(thrown: unknown): boolean {
  return thrown instanceof CopilotError && thrown.code === "storage_failed";
}

export function storageFailure(cause: unknown): CopilotError {
  return new CopilotError("storage_failed", "The server could not save or load this chat. Try again.", { cause });
}

/** Only a `CopilotError` was written to be shown. Any other message may hold a query, an address or a key. */
export function presentable(thrown: unknown): CopilotError {
  if (thrown instanceof CopilotError) return thrown;
  return new CopilotError("runtime_error", "The server could not handle the request. Try again.", { cause: thrown });
}

export function failureResponse(error: CopilotError): Response {
  const { code, message } = error;
  const init = { status: STATUS[code] ?? 500, ...(error instanceof HttpError && error.init) };
  return Response.json({ error: { code, message } }, init);
}

/** Tells the host. It never rejects, whatever the hook does. */
export async function report(
  { onError = (error) => console.error(error) }: Pick<RuntimeOptions, "onError">,
  thrown: unknown,
  where: Partial<RunIdentity>,
): Promise<void> {
  try {
    await onError(presentable(thrown), where);
  } catch (fault) {
    console.error("Sightline's onError hook threw.", fault, thrown);
  }
}

/** A hook's failure is the host's to hear of, and leaves the reply alone. */
export async function callHook(
  options: Pick<RuntimeOptions, "onError">,
  hook: () => unknown,
  where: Partial<RunIdentity>,
): Promise<void> {
  try {
    await hook();
  } catch (thrown) {
    await report(options, thrown, where);
  }
}
