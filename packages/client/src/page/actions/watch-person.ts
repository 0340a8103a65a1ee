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
