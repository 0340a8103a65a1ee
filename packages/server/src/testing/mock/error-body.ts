import type { MockError } from "./reply.js";
import type { MockApi } from "./request.js";

const anthropicTypes: Record<number, string> = {
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  504: "timeout_error",
  529: "overloaded_error",
};

const geminiStatuses: Record<number, string> = {
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
  504: "DEADLINE_EXCEEDED",
};

const openaiCodes: Record<number, string> = { 401: "invalid_api_key", 429: "rate_limit_exceeded" };

export function errorBody(
  api: MockApi,
  { status, code, message = `The mock provider was told to fail with status ${status}.` }: MockError,
): { type?: "error"; error: Record<string, unknown> } {
  const ours = status >= 500;
  switch (api) {
    case "anthropic": {
      const type = code ?? anthropicTypes[status] ?? (ours ? "api_error" : "invalid_request_error");
      return { type: "error", error: { type, message } };
    }
    case "gemini": {
      const name = code ?? geminiStatuses[status] ?? (ours ? "INTERNAL" : "INVALID_ARGUMENT");
      return { error: { code: status, message, status: name } };
    }
    case "responses":
    case "images":
    case "chat": {
      if (ours) return { error: { message, type: "server_error", param: null, code: code ?? "server_error" } };
      const type = code === "insufficient_quota" ? code : status === 429 ? "requests" : "invalid_request_error";
      return { error: { message, type, param: null, code: code ?? openaiCodes[status] ?? null } };
    }
  }
}
