import { ownAddresses } from "#client/connection/request";
import type { CopilotOptions } from "#client/internal";
import { CopilotError } from "#core/errors";

/** Gives the token that it holds, or with `refresh` a new one. */
export type TokenSource = (refresh: boolean) => Promise<string>;

const TIMEOUT_MS = 15_000;

/** The token stays in memory. Requests that need a new one at the same time share one fetch, and a failure is not kept. */
export function tokenSource(url: string, credentials: RequestCredentials | undefined): TokenSource {
  let token: string | undefined;
  let fetching: Promise<string> | undefined;
  ownAddresses.add(url.replace(/\?.*/, ""));
  return async (refresh) => {
    if (refresh) token = undefined;
    if (token) return token;
    fetching ??= fetchToken(url, credentials).finally(() => (fetching = undefined));
    token = await fetching;
    return token;
  };
}

/** Adds the token to the headers that the page has configured. */
export function withToken(token: TokenSource, given: CopilotOptions["headers"]): CopilotOptions["headers"] {
  return async (request) => {
    const headers = new Headers(typeof given === "function" ? await given(request) : given);
    headers.set("authorization", `Bearer ${await token(request.refresh)}`);
    return headers;
  };
}

async function fetchToken(url: string, credentials: RequestCredentials | undefined): Promise<string> {
  const response = await fetch(url, {
    credentials,
    headers: { accept: "application/json" },
    cache: "no-store",
    // Once a session has ended, a back end redirects to its sign-in page, which may be on another origin.
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((cause) => {
    throw new CopilotError("network_error", "The app cannot be reached. Check the connection and try again.", {
      cause,
    });
  });
  const { status, type } = response;
  const answered = `The token-url answered with ${status || "a redirect"}`;
  // The person reads the message, and the developer the cause.
  const cause = new Error(answered);
  if (type === "opaqueredirect" || status === 401 || status === 403) {
    throw new CopilotError("unauthorized", "Sign in again.", { cause });
  }
  if (status >= 500 || status === 429)
    throw new CopilotError("runtime_error", "The app could not sign you in. Try again.", { cause });
  const token = (await response.json().catch(() => undefined))?.token;
  if (response.ok && typeof token === "string" && token) return token;
  throw new CopilotError("invalid_usage", `${answered}, and not with JSON such as {"token": "…"}.`);
}
