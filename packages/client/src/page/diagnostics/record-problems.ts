import { describeRequest, type PageRequest, watchRequests } from "../activity/requests.js";
import { wrap } from "../activity/wrap.js";
import { maskSelectors } from "../privacy/watch-secrets.js";

export interface Problem {
  kind: "console.error" | "uncaught" | "request";
  text: string;
  /** How many times in a row it happened. */
  count: number;
  /** When it last happened, in milliseconds since 1970. */
  at: number;
  /** What fields and masked elements held then. A secret stays in its message after it has left the page. */
  held: [Element, string][];
}

const MAX_PROBLEMS = 50;
const MAX_TEXT = 2000;
const MAX_TYPED = 50;

let problems: Problem[] = [];
let users = 0;
let listening: AbortController;

/** Oldest first. */
export function recentProblems(): readonly Problem[] {
  return problems;
}

/** Records errors and failed requests until the returned function is called, which also restores what was hooked. */
export function recordProblems(): () => void {
  if (users++ === 0) {
    listening = new AbortController();
    hook(listening.signal);
  }
  return () => {
    if (--users > 0) return;
    listening.abort();
    problems = [];
  };
}

function hook(signal: AbortSignal): void {
  // A form is often cleared or gone by the time that its failure is logged.
  const typed = new Map<Element, string>();
  function noteTyping(event: Event): void {
    const field = event.composedPath()[0] as HTMLInputElement;
    if (!field.value) return;
    typed.delete(field);
    typed.set(field, field.value);
    if (typed.size > MAX_TYPED) typed.delete(typed.keys().next().value as Element);
  }
  addEventListener("input", noteTyping, { capture: true, signal });

  function note(kind: Problem["kind"], whole: string): void {
    if (signal.aborted) return;
    const text = whole.slice(0, MAX_TEXT);
    const [last, at] = [problems.at(-1), Date.now()];
    if (last?.text === text && last.kind === kind) Object.assign(last, { count: last.count + 1, at });
    else problems = [...problems.slice(1 - MAX_PROBLEMS), { kind, text, count: 1, at, held: [...typed, ...heldNow()] }];
  }

  function noteRequest({ method, address, status }: PageRequest): void {
    if (status === 0 || Number(status) >= 400) note("request", `${method} ${address} ${status || "failed to load"}`);
  }
  signal.addEventListener("abort", watchRequests(noteRequest));

  wrap(console, "error", signal, (original) => (...args) => {
    note("console.error", args.map(describe).join(" "));
    original.apply(console, args);
  });

  // Caught on the way down, because a failed image or script does not bubble.
  addEventListener(
    "error",
    (event) => {
      const { currentSrc, src, href } = event.target as HTMLImageElement & HTMLLinkElement;
      const address = currentSrc || src || href;
      if (typeof address === "string" && address) noteRequest({ ...describeRequest("GET", address), status: 0 });
      else if (event.message) note("uncaught", `${event.message} at ${event.filename} line ${event.lineno}`);
    },
    { capture: true, signal },
  );
  addEventListener("unhandledrejection", ({ reason }) => note("uncaught", `Unhandled rejection: ${describe(reason)}`), {
    signal,
  });
}

function heldNow(): Problem["held"] {
  try {
    const elements = document.querySelectorAll<HTMLInputElement>(["input, textarea", ...maskSelectors()].join());
    return Array.from(elements, (element) => [element, String(element.value ?? element.textContent)]);
  } catch {
    // An invalid mask must not break the host's logging. It stops the report instead.
    return [];
  }
}

/** Logged objects are never opened: they tend to be responses, with their headers and bodies. */
function describe(value: unknown): string {
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  return Object(value) === value ? "[object]" : String(value);
}
