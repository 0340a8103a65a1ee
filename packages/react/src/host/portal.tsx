import { type ReactNode, useCallback, useMemo, useSyncExternalStore } from "react";
import { createPortal } from "react-dom";

/** A floating chat is drawn in `element`, which React does not manage and so lets us move. */
export interface Layer {
  element: HTMLElement;
  /** Where the host mounted the chat. `element` is there unless a modal is open. */
  home: HTMLElement | null;
}

function createLayer(): Layer {
  const element = document.createElement("div");
  element.className = "sl-layer";
  element.dataset.sightline = "";
  return { element, home: null };
}

const never = (): (() => void) => () => {};

/** A server has no portals, so there and during hydration the children are drawn in place, without a layer. */
export function Portal({ children }: { children: (layer: Layer | undefined) => ReactNode }): ReactNode {
  const inBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  const layer = useMemo(() => (inBrowser ? createLayer() : undefined), [inBrowser]);
  const setHome = useCallback(
    (home: HTMLElement | null) => {
      if (!layer) return;
      layer.home = home ?? layer.home;
      if (!layer.element.isConnected) home?.append(layer.element);
    },
    [layer],
  );
  return (
    <>
      <div className="sl-home" ref={setHome} data-sightline="">
        {layer ? null : children(undefined)}
      </div>
      {layer && createPortal(children(layer), layer.element)}
    </>
  );
}
