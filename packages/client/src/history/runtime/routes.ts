import { CopilotError } from "#core/errors";
import { ForeignRefusal, request } from "../../connection/request.js";
import type { StoreHost } from "../store.js";

/** Longer than the Runtime lets a request wait. A large body gets more time, at a slow link's pace. */
const DEADLINE_MS = 30_000;
const BYTES_A_MS = 20;
const MAX_RETRY_MS = 5000;

interface Init {
  method?: string;
  json?: unknown;
  query?: Record<string, string>;
}

/** The Runtime's storage routes, for the user who was signed in at first. The Runtime refuses them for any other. */
export interface Routes {
  /** The Runtime's opaque name for that user. */
  user(): Promise<string>;
  fetch(path: string, init?: Init): Promise<Response>;
  json<Answer>(path: string, init?: Init): Promise<Answer>;
}

export function createRoutes(host: StoreHost, closing: AbortSignal): Routes {
  let known: Promise<string> | undefined;

  async function send(path: string, init: Init = {}): Promise<Response> {
    closing.throwIfAborted();
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(), DEADLINE_MS + JSON.stringify(init).length / BYTES_A_MS);
    // A write may still land as the store closes. A read is of no use then.
    const signal = AbortSignal.any([silence.signal, ...(init.json || init.method ? [] : [closing])]);
    return request(host.settings(), path, { ...init, signal }).finally(() => clearTimeout(timer));
  }

  async function askUser(): Promise<string> {
    const name = (await (await send("/user")).json().catch(() => undefined))?.user;
    if (typeof name === "string") return name;
    throw new CopilotError("invalid_usage", "runtimeStorage() found no Sightline Runtime at `runtimeUrl`.");
  }

  function user(): Promise<string> {
    known ??= askUser().catch((thrown) => {
      known = undefined;
      throw thrown;
    });
    return known;
  }

  async function call(path: string, { query, ...init }: Init = {}): Promise<Response> {
    return send(`${path}?${new URLSearchParams({ ...query, user: await user() })}`, init);
  }

  return { user, fetch: call, json: async (path, init) => (await call(path, init)).json() };
}

export function threadPath(threadId: string): string {
  return `/threads/${encodeURIComponent(threadId)}`;
}

/**
 * What a failed request means.
 * - `missing`: the Runtime says that there is no such thread or file. A proxy's 404 during a deploy does not.
 * - `rejected`: the same body would get the same answer.
 * - `barred`: nothing will work until the person signs in again, or the developer steps in.
 */
export function readFailure(thrown: unknown): "missing" | "rejected" | "barred" | "passing" {
  if (thrown instanceof ForeignRefusal) {
    return [400, 403, 413, 415, 422].includes(thrown.status)
      ? "rejected"
      : thrown.status === 401
        ? "barred"
        : "passing";
  }
  const code = thrown instanceof CopilotError ? thrown.code : "";
  if (code === "not_found") return "missing";
  if (/^(unauthorized|forbidden|invalid_usage)$/.test(code)) return "barred";
  return /^invalid_|_too_large$|^storage_full$/.test(code) ? "rejected" : "passing";
}

export function unlessMissing<Answer>(answer: Promise<Answer>): Promise<Answer | undefined> {
  return answer.catch((thrown) => (readFailure(thrown) === "missing" ? undefined : Promise.reject(thrown)));
}

/** Waits longer after each failure in a row. */
export function backOff(failures: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** failures, MAX_RETRY_MS)));
}
