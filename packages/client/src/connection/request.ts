import { CopilotError, type ErrorCode, type ErrorInfo, toCopilotError } from "#core/errors";
import type { RuntimeInfo } from "#core/wire/protocol";
import type { Settings } from "./settings.js";

export interface RequestOptions {
  method?: string;
  /** A value, or a Blob of its JSON. */
  json?: unknown;
  accept?: string;
  signal?: AbortSignal;
}

/** For refusals that come from a proxy or another kind of server, and so have no code of ours. */
const BY_STATUS: Record<number, [ErrorCode, string]> = {
  401: ["unauthorized", "Sign in again."],
  403: ["forbidden", "You have no access to the assistant."],
  404: ["not_found", "Check `runtimeUrl`."],
  413: ["request_too_large", "The request is too large for it."],
  429: ["rate_limited", "Wait a moment and try again."],
};

/** Where the chat itself has sent requests. No step of a plan waits for those. */
export const ownAddresses = new Set<string>();

/** A refusal that is not the Runtime's own. */
export class ForeignRefusal extends CopilotError {
  status = 0;
}

/** Calls `runtimeUrl`, or a route beneath it. Rejects with a `CopilotError` unless the answer is 2xx. */
export async function request(options: Settings, path: string, init: RequestOptions = {}): Promise<Response> {
  const { json, accept, signal, method = json === undefined ? "GET" : "POST" } = init;
  const { runtimeUrl, headers: given, credentials, fetch: send = fetch } = options;
  const body = json instanceof Blob ? json : JSON.stringify(json);
  const url = path ? beneath(runtimeUrl, path) : runtimeUrl;
  ownAddresses.add(url.replace(/\?.*/, ""));

  async function attempt(refresh: boolean): Promise<Response> {
    let headers: Headers;
    try {
      headers = new Headers(typeof given === "function" ? await given({ refresh }) : given);
    } catch (thrown) {
      throw toCopilotError(thrown, "unauthorized", "The request's headers could not be made: ");
    }
    if (body) headers.set("content-type", "application/json");
    if (accept) headers.set("accept", accept);
    try {
      return await send(url, { method, headers, body, credentials, signal });
    } catch (cause) {
      throw new CopilotError("network_error", "The assistant cannot be reached. Check the connection and try again.", {
        cause,
      });
    }
  }

  let response = await attempt(false);
  if (response.status === 401 && typeof given === "function") response = await attempt(true);
  if (response.ok) return response;

  const retryAfter = Number(response.headers.get("retry-after")) || undefined;
  const refusal: Partial<ErrorInfo> | undefined = (await response.json().catch(() => undefined))?.error;
  if (typeof refusal?.code === "string" && typeof refusal.message === "string") {
    throw new CopilotError(refusal.code, refusal.message, { retryAfter });
  }
  const [code, advice] = BY_STATUS[response.status] ?? ["runtime_error", "Try again."];
  const { status } = response;
  throw Object.assign(new ForeignRefusal(code, `The server answered ${status}. ${advice}`, { retryAfter }), { status });
}

/** Keeps a query that either has. */
export function beneath(runtimeUrl: string, path: string): string {
  const [base = "", query] = runtimeUrl.split("?");
  const url = `${base.replace(/\/$/, "")}/${path.replace(/^\//, "")}`;
  return query ? `${url}${path.includes("?") ? "&" : "?"}${query}` : url;
}

/** A deployment may change it, so an answer is not kept for long. */
const INFO_MS = 60_000;
const infos = new WeakMap<Settings, { info: Promise<Partial<RuntimeInfo>>; until: number }>();

/** What the Runtime offers. Another kind of server offers nothing. Rejects if there is no telling just now. */
export function runtimeInfo(options: Settings): Promise<Partial<RuntimeInfo>> {
  const known = infos.get(options);
  if (known && known.until > Date.now()) return known.info;
  const info = request(options, "/info", { signal: AbortSignal.timeout(5000) })
    .then((response) => response.json())
    .then(Object, (thrown) => {
      if (thrown instanceof SyntaxError || [404, 405].includes(thrown.status)) return {};
      infos.delete(options);
      throw thrown;
    });
  infos.set(options, { info, until: Date.now() + INFO_MS });
  return info;
}

/** The same, for a caller that goes on without it. */
export function askInfo(options: Settings): Promise<Partial<RuntimeInfo> | undefined> {
  return runtimeInfo(options).catch(() => undefined);
}

/** Lets the Runtime drop what it keeps of one chat, or without an id of all. */
export async function tellOfDeletion(options: Settings, threadId?: string): Promise<void> {
  if ((await runtimeInfo(options)).takesDeletions) await request(options, "/deletions", { json: { threadId } });
}
