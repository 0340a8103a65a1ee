// The page's requests, from the moment a page tool mounts. This is the only part of the folder that loads up front.
import { isOwnUi } from "../../dom/flat-tree.js";
import { wrap, wrapMethod } from "./wrap.js";

const MAX_KEPT = 200;
/** A request that begins this soon after the person's click or key is taken for its effect. */
const PROMPTED_MS = 2500;

export type View = Window & typeof globalThis;

/**
 * Whose a request is, as far as that is known:
 * - `person`: it began soon after their click or key.
 * - `step`: one of our events began it, or a timer that the event set.
 * - `reaction`: it began while the page was reacting to a step.
 * - `familiar`: it began during a step, but the page has sent the very same by itself.
 * - `page`: it is a poll, or has outlasted a whole wait.
 */
export type Owner = "person" | "step" | "reaction" | "familiar" | "page";

export interface PageRequest {
  /** Empty if only the resource timeline told of the request. */
  method: string;
  /** The origin and the path. */
  address: string;
  /** A checksum of the query and the body, which are not kept. */
  variant: number;
  /** A checksum of the names in the query, which stay the same while a cursor moves on. */
  fields: number;
  startedAt: number;
  endedAt?: number;
  /** 0 if no answer came. Absent if the app cancelled the request. */
  status?: number;
  /** Its status is one of success, but its body refuses. Known only of a step's writes. */
  isRefused?: boolean;
  owner?: Owner;
}

export type Answer = Response | XMLHttpRequest;

/** Hears of a request when it begins, and again when it has an `endedAt`. */
export type RequestListener = (request: PageRequest, response?: Answer) => void;

const listeners = new Set<{ hear?: RequestListener }>();
let hooked: AbortController;
let usedAt = -Infinity;

/** The latest requests, oldest first. None that began after `since` is missing, unless it went past our hooks. */
export const requestLog = { since: Infinity, requests: [] as PageRequest[] };

function checksum(text: string): number {
  return [...text].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) | 0, 0);
}

export function describeRequest(method: string, url: string | URL, body?: unknown): PageRequest {
  const parsed = URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI) : undefined;
  // A long number is mostly a time or a chance, put there to get past a cache.
  const rest = `${parsed?.search}${typeof body === "string" ? body.slice(0, 2000) : ""}`.replace(/\d{9,}/g, "");
  return {
    method: method.toUpperCase(),
    address: parsed ? parsed.protocol + (parsed.host && `//${parsed.host}${parsed.pathname}`) : "(invalid address)",
    variant: checksum(rest),
    fields: checksum([...(parsed?.searchParams.keys() ?? [])].join()),
    startedAt: performance.now(),
  };
}

/** Logs the page's requests until the returned function is called. The last to leave restores what was hooked. */
export function watchRequests(hear?: RequestListener): () => void {
  const listener = { hear };
  if (listeners.size === 0) {
    hooked = new AbortController();
    Object.assign(requestLog, { since: performance.now(), requests: [] });
    hookRequests(window, hooked.signal);
    for (const type of ["pointerup", "keydown"]) {
      addEventListener(type, noteUse, { capture: true, signal: hooked.signal });
    }
  }
  listeners.add(listener);
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) hooked.abort();
  };
}

function noteUse({ isTrusted, target }: Event): void {
  if (isTrusted && !isOwnUi(target as Node)) usedAt = performance.now();
}

export function hookRequests(view: View, signal: AbortSignal): void {
  function begin(method: string, url: string | URL, body: unknown): (status?: number, response?: Answer) => void {
    if (signal.aborted) return () => {};
    const request = describeRequest(method, url, body);
    if (request.startedAt - usedAt < PROMPTED_MS) request.owner = "person";
    if (requestLog.requests.push(request) > MAX_KEPT) requestLog.since = requestLog.requests.shift()?.startedAt ?? 0;
    for (const { hear } of listeners) hear?.(request);
    return (status, response) => {
      Object.assign(request, { status, endedAt: performance.now() });
      for (const { hear } of listeners) hear?.(request, response);
    };
  }

  wrap(view, "fetch", signal, (original) => async (input, init) => {
    const { url = String(input), method = "GET", signal: own } = (input ?? {}) as Partial<Request>;
    const end = begin(init?.method ?? method, url, init?.body);
    try {
      const response = await original(input, init);
      // An opaque response has status 0 whether or not it succeeded.
      end(response?.status || 200, response);
      return response;
    } catch (error) {
      const given = init?.signal ?? own;
      end(given?.aborted && given.reason?.name !== "TimeoutError" ? undefined : 0);
      throw error;
    }
  });

  const { prototype } = view.XMLHttpRequest;
  const calls = new WeakMap<XMLHttpRequest, { method: string; url: string | URL; end?: ReturnType<typeof begin> }>();
  function onEvent(this: XMLHttpRequest, { type }: Event): void {
    const call = calls.get(this);
    // An answer is heard at this event, which comes before the app's handler goes on to the next request.
    if (!call?.end || (type === "readystatechange" && !(this.readyState === this.DONE && this.status))) return;
    calls.delete(this);
    call.end(type === "abort" ? undefined : this.status, this);
  }
  wrapMethod(prototype, "open", signal, function (original, ...args) {
    // Opening it again drops what it was sending, without an event.
    calls.get(this)?.end?.();
    calls.set(this, { method: args[0], url: args[1] });
    for (const type of ["readystatechange", "error", "timeout", "abort"]) this.addEventListener(type, onEvent);
    original.apply(this, args);
  });
  wrapMethod(prototype, "send", signal, function (original, body) {
    const call = calls.get(this);
    if (call) call.end ??= begin(call.method, call.url, body);
    original.call(this, body);
  });
}
