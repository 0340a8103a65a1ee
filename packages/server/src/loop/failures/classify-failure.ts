import type { ErrorCode } from "#core/errors";
import type { Failure } from "./read-failure.js";
import { saysNoCredit, saysTooLong } from "./read-wording.js";

export interface Verdict {
  code: ErrorCode;
  message: string;
  /** `again`: the same request may work later. `without-reasoning`: the provider refused its own earlier data. */
  retry?: "again" | "without-reasoning";
  /** The provider refused this request and we cannot tell why, so something in the chat may be the cause. */
  unexplained?: true;
}

interface Circumstances {
  /** Some of the answer had arrived. */
  started: boolean;
  /** The request held images or documents. Without any, a refusal cannot be about them. */
  hasFiles: boolean;
}

const BAD_KEY = /AI_LoadAPIKeyError|authentication_error|invalid_api_key|API key (not valid|expired)/i;
const RATE = /rate_limit|RESOURCE_EXHAUSTED/;
const BUSY = /overloaded|server_error|api_error|timeout_error|UNAVAILABLE|INTERNAL/;
const BODY_SIZE =
  /request_too_large|(payload|request|body) (size |entity )?(exceeds|too large)|too many (images|total)/i;
const FILTERED = /content.filter|content_policy_violation|moderation_blocked|invalid_prompt/i;
const SETTINGS =
  /reasoning_effort|invalid_function_parameters|invalid schema for|schema conversion failed|input_schema|function_?declarations|does not support tools|unsupported_parameter/i;
/** The model wrote a call that the service could not read. Another sample can be right. */
const BAD_SAMPLE = /tool_use_failed|output_parse_failed/;
const STALE_REASONING =
  /thinking.{0,40}block|block_binding|encrypted.content|thought.?signature|required .{0,12}(reasoning|following).{0,2} item|Item with id .* not found|reasoning.{0,20}(not supported|unsupported)/i;
const FILE =
  /image|vision|multi.?modal|pdf|\bdocuments?\b|mime.?type|media.?type|inline.?data|invalid_file|file_data|content must be a string/i;
const FILE_SIZE = /too.large|exceed|dimensions|patches/i;

const INTERRUPTED: Verdict = {
  code: "stream_interrupted",
  message: "The answer broke off before it was complete. Try again.",
  retry: "again",
};

const UNEXPLAINED: Verdict = {
  code: "provider_error",
  message: "The model provider did not accept the request. The server's error has the detail.",
  unexplained: true,
};

/** Every message is fixed text, so nothing of the request or of the provider's reply can reach a browser. */
export function classifyFailure(failure: Failure, circumstances: Circumstances): Verdict {
  const { status = 0, words, stalled, broken, hint } = failure;
  if (stalled) return { code: "timeout", message: "The model stopped responding. Try again." };
  if (status === 402 || saysNoCredit(failure)) {
    return {
      code: "quota_exceeded",
      message: "The account with the model provider has run out of credit or quota. Its owner must raise the limit.",
    };
  }
  if (status === 401 || status === 403 || BAD_KEY.test(words)) {
    return {
      code: "provider_auth",
      message:
        "The model provider's API key is missing, wrong or not allowed to use this model. Check it on the server.",
    };
  }
  // Before the checks for files and reasoning, since a tool or a setting can have those words in its name.
  if (hint || (status < 500 && SETTINGS.test(words))) {
    return {
      code: "invalid_usage",
      message: "The model's settings or tools cannot be used with this provider. The server's error has the detail.",
    };
  }
  if (FILTERED.test(words)) {
    return {
      code: "provider_error",
      message: "The model provider's content filter refused this chat. Edit the message, or start a new chat.",
    };
  }
  if (saysTooLong(failure) && !circumstances.started) {
    return {
      code: "context_overflow",
      message: "This chat is too long for the model. Go on without its oldest turns, or start a new chat.",
    };
  }
  if (status === 429 || RATE.test(words)) {
    const message = "The model provider is getting too many requests. Try again in a moment.";
    return { code: "rate_limited", message, retry: "again" };
  }
  // The status decides where there is one: Ollama calls every refusal an `api_error`.
  const busy = status ? status >= 500 || status === 408 || status === 409 : BUSY.test(words);
  if (BAD_SAMPLE.test(words)) {
    return { code: "provider_error", message: "The model wrote a broken tool call. Try again.", retry: "again" };
  }
  if (circumstances.started || failure.ended) return INTERRUPTED;
  // Local servers answer 500 to an image that their model cannot take.
  const refusal = broken || status > 500 ? undefined : refusalOf(failure, circumstances);
  if (refusal) return refusal;
  if (broken) {
    const message = "The model provider could not be reached, or gave no usable answer. Try again.";
    return { code: "provider_error", message, retry: "again" };
  }
  if (busy) {
    return {
      code: "provider_error",
      message: "The model provider is failing or overloaded. Try again.",
      retry: "again",
    };
  }
  if (status === 404) {
    return { code: "provider_error", message: "The model was not found. Check its id and address on the server." };
  }
  return UNEXPLAINED;
}

function refusalOf({ status, words }: Failure, { hasFiles }: Circumstances): Verdict | undefined {
  if (status === 413 || BODY_SIZE.test(words)) {
    return {
      code: "request_too_large",
      message: "The request is too large for the model provider. Go on without the earlier files, or start a new chat.",
    };
  }
  if (STALE_REASONING.test(words)) return { ...UNEXPLAINED, retry: "without-reasoning" };
  // A missing model can have "vision" in its name.
  if (!hasFiles || !FILE.test(words) || /model_not_found|not_found_error|model .* not found/.test(words)) return;
  return FILE_SIZE.test(words)
    ? {
        code: "image_too_large",
        message: "An image or file in this chat is too large for the model. Go on without it.",
      }
    : {
        code: "invalid_image",
        message: "The model did not accept an image or file in this chat. Go on without it, or use another model.",
      };
}
