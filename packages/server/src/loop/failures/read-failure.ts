import { fieldsOf } from "#core/fields";
import { parseJson } from "#core/json";

/** The facts of a failure that cannot quote the prompt or the key. */
export interface FailureDetail {
  status?: number;
  /** Such as `insufficient_quota`, `overloaded_error` or `ECONNREFUSED`. */
  providerCode?: string;
  /** The field of the request that the provider named. */
  param?: string;
  requestId?: string;
  /** What the provider package says about its own set-up, such as the variable that should hold the key. */
  hint?: string;
}

/** What can be learnt from whatever a provider package threw or streamed. */
export interface Failure extends FailureDetail {
  /** The provider's codes and message, for matching only: it can quote the prompt. */
  words: string;
  /** The message alone. */
  said?: string;
  /** The connection failed, or what came over it was not the provider's format. */
  broken?: boolean;
  /** The stream ended before the answer did. */
  ended?: boolean;
  stalled?: boolean;
  /** Milliseconds. */
  retryAfter?: number;
}

type Fields = Record<string, unknown>;

/** Errors of the packages themselves, whose messages are fixed text. */
const SET_UP_ERROR = /^AI_(LoadAPIKey|LoadSetting|InvalidArgument|UnsupportedFunctionality)Error$/;

export function readProviderFailure(thrown: unknown): Failure {
  const error = fieldsOf(thrown);
  const headers = fieldsOf(error.responseHeaders);
  const parsed = typeof error.responseBody === "string" ? parseJson(error.responseBody) : undefined;
  const body = fieldsOf((Array.isArray(parsed) ? parsed[0] : parsed) ?? error.data ?? thrown);
  // A gateway passes on the answer of the service behind it, as text.
  const relayed = fieldsOf(fieldsOf(body.error ?? body).metadata).raw;
  const behind = fieldsOf(typeof relayed === "string" ? (parseJson(relayed) ?? { message: relayed }) : relayed);
  // Services and packages nest the same few fields at different depths.
  const layers = [behind.error, behind, fieldsOf(body.response).error, body.error, body, error].map(fieldsOf);
  const cause = fieldsOf(error.cause);
  const codes = [...layers, cause, fieldsOf(cause.cause)]
    .flatMap(({ code, status, type }) => [code, status, type])
    .filter((code) => isToken(code) && code !== "error") as string[];
  const plainBody = parsed === undefined ? error.responseBody : undefined;
  const messages = [thrown, body.error, body.detail, ...layers.map(({ message }) => message), plainBody]
    .filter((message): message is string => typeof message === "string" && message !== "")
    .map((message) => message.slice(0, 1000));
  // A failure inside a stream has the stream's own 200.
  const status = [error.statusCode, ...layers.map(({ code }) => code)].find(isErrorStatus);
  const name = String(error.name);
  const setUp = SET_UP_ERROR.test(name);
  // Only here does Gemini say how long to wait, and whether the quota is a minute's or a day's.
  const details = layers.flatMap((layer) => (Array.isArray(layer.details) ? layer.details.map(fieldsOf) : []));
  const quotas = details.flatMap(({ violations }) => violations).map((violation) => fieldsOf(violation).quotaId);

  return {
    words: [name, ...codes, ...quotas, ...messages].join("\n"),
    said: [...new Set(messages)].join("\n"),
    status,
    providerCode: [...codes, error.name].find(isToken),
    param: [...layers.map(({ param }) => param), /^(\w+(?:\.\w+)+): /.exec(messages[0] ?? "")?.[1]].find(isToken),
    requestId: [headers["x-request-id"], headers["request-id"], headers["apim-request-id"]].find(isToken),
    hint: setUp ? String(error.message).slice(0, 300) : undefined,
    broken: !status && /^(AI_(APICall|JSONParse|EmptyResponseBody)|Type)Error$/.test(name),
    ended: name === "AI_InvalidResponseDataError",
    retryAfter: retryAfterOf(headers, details, messages.join("\n")),
  };
}

function retryAfterOf(headers: Fields, details: Fields[], said: string): number | undefined {
  const after = String(headers["retry-after"]);
  return [
    Number.parseFloat(String(headers["retry-after-ms"])),
    Number(after) * 1000,
    Math.max(Date.parse(after) - Date.now(), 0),
    ...details.map((detail) => Number.parseFloat(String(detail.retryDelay)) * 1000),
    Number(/retry after (\d+) seconds?/i.exec(said)?.[1]) * 1000,
  ].find((wait) => wait >= 0);
}

function isToken(value: unknown): value is string {
  return typeof value === "string" && /^[\w.[\]-]{1,80}$/.test(value);
}

function isErrorStatus(value: unknown): value is number {
  return typeof value === "number" && value >= 400 && value < 600;
}
