import { type ReactNode, useContext, useState, useSyncExternalStore } from "react";
import { useLabels } from "../components/labels/labels.js";
import { ImageOriginsContext } from "./context.js";
import { markdownLabels } from "./labels.js";
import { parseUrl } from "./urls.js";

const EMBEDDED = /^data:image\/(?:png|jpeg|gif|webp);base64,/;
const subscribe = (): (() => void) => () => {};

/** A request for an image can carry the chat's contents away in its URL, so none is made unasked, even to this site. */
export function MarkdownImage({ href, alt, title }: { href: string; alt: string; title?: string }): ReactNode {
  const labels = useLabels(markdownLabels);
  const origins = useContext(ImageOriginsContext);
  const [accepted, setAccepted] = useState<string>();
  const base = useSyncExternalStore(
    subscribe,
    () => document.baseURI,
    () => undefined,
  );
  const url = parseUrl(href, base);
  const remote = url?.protocol === "https:" || url?.protocol === "http:";
  if (!url || !href || !(remote || EMBEDDED.test(href))) return alt;

  const clicked = accepted === href;
  if (!remote || clicked || origins?.some((origin) => parseUrl(origin)?.origin === url.origin)) {
    return (
      <img
        className="sl-md-image"
        src={url.href}
        alt={alt}
        title={title}
        referrerPolicy="no-referrer"
        tabIndex={clicked ? -1 : undefined}
        ref={clicked ? takeFocus : undefined}
      />
    );
  }
  return (
    <button type="button" className="sl-md-load" title={url.href} onClick={() => setAccepted(href)}>
      {alt && <span className="sl-md-alt">{alt} </span>}
      {labels.loadImage(url.host)}
    </button>
  );
}

/** The image replaces the button that had the focus. */
function takeFocus(image: HTMLImageElement | null): void {
  image?.focus({ preventScroll: true });
}
