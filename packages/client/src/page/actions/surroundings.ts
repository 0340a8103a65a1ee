// What can end a plan from outside: the person using the page, and the page being replaced by another.
import { isOwnUi, scopesIn } from "../dom/flat-tree.js";

const MODIFIER = /^(Shift|Control|Alt|Meta|CapsLock)$/;

/** Calls back when the person clicks or types in the page. The chat is theirs to use meanwhile. */
export function watchPerson(onUse: () => void, signal: AbortSignal): void {
  function onInput(event: Event): void {
    const isOwn = event.composedPath().some((node) => (node as Node).nodeType && isOwnUi(node as Node));
    if (event.isTrusted && !isOwn && !MODIFIER.test((event as KeyboardEvent).key ?? "")) onUse();
  }
  for (const scope of scopesIn(document)) {
    for (const type of ["pointerdown", "keydown"]) {
      (scope as Document).defaultView?.addEventListener(type, onInput, { capture: true, signal });
    }
  }
}

export interface LoadHandlers {
  /** Why the page must not load this address, if it must not. */
  refuse(url: URL): boolean;
  /** Called at once, since the page may be gone before anything that waits. */
  onLoad(): void;
}

/** Tells of loads that a script or our own event starts. The browser's reload button and address bar fire no event. */
export function watchLoads({ refuse, onLoad }: LoadHandlers, signal: AbortSignal): void {
  let isOurs = false;
  function onNavigate(event: NavigateEvent): void {
    const { destination, userInitiated, downloadRequest } = event;
    isOurs = !destination.sameDocument && !userInitiated && downloadRequest === null;
    if (!isOurs || !refuse(new URL(destination.url))) return;
    event.preventDefault();
    isOurs = false;
  }
  window.navigation?.addEventListener("navigate", onNavigate, { signal });
  // A router may take the navigation over, and then the page stays.
  window.navigation?.addEventListener("currententrychange", () => (isOurs = false), { signal });
  addEventListener("beforeunload", () => isOurs && onLoad(), { signal });
}
