import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { followModals } from "../host/follow-modals.js";
import { STYLES } from "./styles.js";

/** `data-sightline` keeps it out of outlines and pictures, and from being the target of a step. */
function ownElement(): HTMLElement {
  const element = document.createElement("div");
  element.dataset.sightline = "devtools";
  element.style.cssText = "all: unset; position: fixed; z-index: 2147483000; pointer-events: auto";
  return element;
}

/** Draws above the page, in a shadow root that the page's styles do not reach. Like the chat, it moves into a modal. */
export function Overlay({ children }: { children: ReactNode }): ReactNode {
  const [root, setRoot] = useState<ShadowRoot>();

  useEffect(() => {
    const home = document.body.appendChild(ownElement());
    const layer = home.appendChild(ownElement());
    const shadow = layer.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    shadow.adoptedStyleSheets = [sheet];
    // Outside the shadow root, the page's shortcuts could not tell that a key is being typed in a field.
    for (const type of ["keydown", "keypress", "keyup"]) {
      shadow.addEventListener(type, (event) => (event as KeyboardEvent).key !== "Tab" && event.stopPropagation());
    }
    const following = followModals(layer, home, () => {});
    following.setOpen(false);
    setRoot(shadow);
    return () => {
      following.stop();
      home.remove();
    };
  }, []);

  return root ? createPortal(children, root) : null;
}
