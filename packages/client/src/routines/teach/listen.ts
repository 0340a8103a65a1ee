// The person's own events, in the page and in its frames and shadow roots, which come and go.
import { isElement, isOwnUi, scopesIn } from "../../dom/flat-tree.js";

export type Listeners = {
  [Type in keyof WindowEventMap]?: (target: Element, event: WindowEventMap[Type]) => void;
};

interface Listening {
  listeners: Listeners;
  onScope(scope: ParentNode): void;
  /** The person has gone into a frame of another site, whose events cannot be heard. */
  onForeignFrame(frame: Element): void;
  signal: AbortSignal;
}

/** Returns a function that looks for new frames and shadow roots. */
export function listen({ listeners, onScope, onForeignFrame, signal }: Listening): () => void {
  // A frame keeps its window object from page to page, but not that window's listeners.
  const known = new WeakSet<ParentNode>();
  const options = { capture: true, signal };

  function hear(event: Event): void {
    const target = event.composedPath()[0] as Node;
    const listener = listeners[event.type as "change"];
    if (event.isTrusted && isElement(target) && !isOwnUi(target)) listener?.(target, event);
  }

  function onBlur(scope: Document): void {
    const frame = scope.activeElement as HTMLIFrameElement | null;
    if (frame?.localName === "iframe" && !frame.contentDocument && !isOwnUi(frame)) onForeignFrame(frame);
  }

  function lookAround(): void {
    for (const scope of scopesIn(document)) {
      if (known.has(scope)) continue;
      known.add(scope);
      onScope(scope);
      scope.addEventListener(
        "load",
        ({ target }) => (target as Element).localName === "iframe" && lookAround(),
        options,
      );
      const view = (scope as Document).defaultView;
      // Of these events, only a change stays within its shadow root.
      for (const type of view ? Object.keys(listeners) : ["change"])
        (view ?? scope).addEventListener(type, hear, options);
      view?.addEventListener("blur", () => onBlur(scope as Document), { signal });
    }
  }

  lookAround();
  return lookAround;
}
