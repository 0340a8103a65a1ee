import { CopilotError } from "#core/errors";
import type { StoreHost } from "../store.js";

type Init = Parameters<StoreHost["request"]>[1] & { query?: Record<string, string> };

/** The Runtime's storage routes, for the user who was signed in at first. The Runtime refuses them for any other. */
export interface Routes {
  /** The Runtime's opaque name for that user. */
  user(): Promise<string>;
  fetch(path: string, init?: Init): Promise<Response>;
  json<Answer>(path: string, init?: Init): Promise<Answer>;
}

export function createRoutes(host: StoreHost, closing: AbortSignal): Routes {
  let known: Promise<string> | undefined;

  async function askUser(): Promise<string> {
    closing.throwIfAborted();
    const response = await unlessMissing(host.request("/user"));
    const name = (await response?.json().catch(() => undefined))?.user;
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
    const search = new URLSearchParams({ ...query, user: await user() });
    closing.throwIfAborted();
    return host.request(`${path}?${search}`, init);
  }

  return { user, fetch: call, json: async (path, init) => (await call(path, init)).json() };
}

export function threadPath(threadId: string): string {
  return `/threads/${encodeURIComponent(threadId)}`;
}

export function unlessMissing<Answer>(answer: Promise<Answer>): Promise<Answer | undefined> {
  return answer.catch((thrown) => {
    if (thrown?.code !== "not_found") throw thrown;
    return undefined;
  });
}
