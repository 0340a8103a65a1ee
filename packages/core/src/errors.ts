export type ErrorCode =
  // A programmer's mistake or bad input
  | "invalid_usage"
  | "missing_package"
  | "invalid_request"
  | "invalid_thread"
  // Images and files
  | "invalid_image"
  | "image_too_large"
  | "invalid_attachment"
  | "unsupported_tool_image"
  | "unsupported_attachment"
  | "capture_failed"
  | "ui_failed"
  // The outcome of a tool call
  | "unknown_tool"
  | "invalid_arguments"
  | "tool_failed"
  | "invalid_tool_output"
  | "denied"
  | "cancelled"
  | "approval_expired"
  // The provider
  | "provider_auth"
  | "provider_error"
  | "quota_exceeded"
  | "rate_limited"
  | "context_overflow"
  | "timeout"
  | "stream_interrupted"
  | "max_steps"
  // The Runtime, and the way to it
  | "network_error"
  | "unauthorized"
  | "forbidden"
  | "not_found"
  | "request_too_large"
  | "runtime_error"
  | "thread_busy"
  // History
  | "storage_failed"
  | "storage_full"
  | "storage_damaged";

/** An error as it is stored and sent. */
export interface ErrorInfo {
  code: ErrorCode;
  message: string;
  retryAfter?: number;
  unexplained?: boolean;
}

/** Something was left out or changed, and the turn went on. */
export interface Warning {
  code:
    | "image_too_large"
    | "files_omitted"
    | "file_missing"
    | "provider_warning"
    | "thread_deleted"
    | "text_cut"
    | "summary_failed"
    | "turns_omitted"
    | "not_shown";
  message: string;
}

/** The one error type. Its message says what to do, and holds no prompt, image or key. */
export class CopilotError extends Error {
  override readonly name = "CopilotError";
  readonly code: ErrorCode;
  /** Seconds to wait, if the server said. */
  readonly retryAfter?: number;
  /** The provider refused the request for a reason that we could not read, so something in the chat may be the cause. */
  readonly unexplained?: boolean;

  constructor(
    code: ErrorCode,
    message: string,
    options?: ErrorOptions & Pick<ErrorInfo, "retryAfter" | "unexplained">,
  ) {
    super(message, options);
    this.retryAfter = options?.retryAfter;
    this.unexplained = options?.unexplained;
    this.code = code;
  }
}

export function messageOf(thrown: unknown): string {
  return typeof thrown === "object" && thrown && "message" in thrown ? String(thrown.message) : String(thrown);
}

/** Keeps a `CopilotError`, and gives anything else the code. Not for provider errors, which hold the request. */
export function toCopilotError(thrown: unknown, code: ErrorCode, prefix = ""): CopilotError {
  return thrown instanceof CopilotError
    ? thrown
    : new CopilotError(code, prefix + messageOf(thrown), { cause: thrown });
}
