// What the locales share: their type, and the way from an error to a sentence.
import type { AttachmentCause, AttachmentError } from "#client/internal";
import type { ErrorCode, ErrorInfo, Warning } from "#core/errors";
import type { Labels } from "./default-labels.js";
import { timeFromNow } from "./time-from-now.js";

/** Every label but those that hold no words: they format a name, a date or numbers. */
export type Locale = Omit<Labels, "toolTitle" | "fieldName" | "updated" | "version">;

/** Codes that differ only for a developer share a sentence. `onError` still gets each with its own message. */
const TOPICS = {
  invalid_usage: "general",
  missing_package: "setUp",
  invalid_request: "general",
  invalid_thread: "damaged",
  invalid_image: "badFile",
  image_too_large: "tooLarge",
  invalid_attachment: "badFile",
  unsupported_tool_image: "fileNotTaken",
  unsupported_attachment: "fileNotTaken",
  capture_failed: "capture",
  ui_failed: "general",
  unknown_tool: "badCall",
  invalid_arguments: "badCall",
  invalid_tool_output: "badCall",
  denied: "denied",
  cancelled: "mayHaveRun",
  approval_expired: "expired",
  provider_auth: "setUp",
  provider_error: "general",
  quota_exceeded: "quota",
  rate_limited: "tooMany",
  context_overflow: "tooLong",
  timeout: "brokeOff",
  stream_interrupted: "brokeOff",
  max_steps: "general",
  network_error: "offline",
  unauthorized: "signIn",
  forbidden: "forbidden",
  not_found: "notFound",
  thread_busy: "busy",
  request_too_large: "tooLarge",
  runtime_error: "general",
  storage_failed: "storage",
  storage_full: "storageFull",
  storage_damaged: "damaged",
} as const satisfies Record<Exclude<ErrorCode, "tool_failed">, string>;

type ErrorWords = Record<(typeof TOPICS)[keyof typeof TOPICS] | "didNotRun" | "notShared", string> & {
  tooManyUntil: (when: string) => string;
  notAttached: (name: string) => string;
};

type CauseWords = Record<AttachmentCause, string | ((limit: string) => string)>;

export function errorLabel(locale: string, words: ErrorWords, causes: CauseWords): Labels["error"] {
  return (error: ErrorInfo | AttachmentError) => {
    if ("reason" in error) {
      const cause = causes[error.reason];
      return `${words.notAttached(error.fileName)} ${typeof cause === "string" ? cause : cause(error.limit.toLocaleString(locale))}`;
    }
    const { code, message, retryAfter } = error;
    // These are the app's own words.
    if (code === "tool_failed") return message;
    if (code === "rate_limited" && retryAfter) return words.tooManyUntil(timeFromNow(retryAfter, locale));
    // A saved call has only its message to say how far it got.
    if (code === "cancelled" && message.startsWith("Not shared")) return words.notShared;
    if (code === "cancelled" && message.includes("did not run.")) return words.didNotRun;
    // Another server may send a code of its own.
    return words[TOPICS[code]] ?? message;
  };
}

/** "text_cut" gets no notice, since the message has a mark. */
export function warningLabel(words: Record<Exclude<Warning["code"], "text_cut">, string>): Labels["warning"] {
  return ({ code, message }) => (code !== "text_cut" && words[code]) || message;
}

export function oneOf<Key extends string>(words: Record<Key, string>): (key: Key) => string {
  return (key) => words[key];
}
