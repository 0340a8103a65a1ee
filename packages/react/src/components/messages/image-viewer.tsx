import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "../controls/button.js";
import { Dialog } from "../controls/dialog.js";
import { IconButton } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { messageLabels } from "./labels.js";

interface ImageViewerProps {
  url: string;
  name: string;
  onClose: () => void;
}

const MAX_ZOOM = 16;
/** A picture this many times as tall as it is wide, such as a whole page, cannot be read while all of it shows. */
const TALL = 3;

export function ImageViewer({ url, name, onClose }: ImageViewerProps): ReactNode {
  const labels = useLabels(messageLabels);
  const dialog = useRef<HTMLDialogElement>(null);
  const view = useRef<HTMLDivElement>(null);
  const picture = useRef<HTMLImageElement>(null);
  // The picture's width in pixels when all of it shows, and now.
  const [whole, setWhole] = useState(0);
  const [width, setWidth] = useState(0);
  const zoomed = width > whole;
  const close = (): void => dialog.current?.close();

  function onLoad({ naturalWidth, naturalHeight }: HTMLImageElement): void {
    const { clientWidth = 0, clientHeight = 0 } = view.current ?? {};
    const across = Math.min(naturalWidth, clientWidth);
    const fitted = Math.min(across, (clientHeight * naturalWidth) / naturalHeight);
    setWhole(fitted);
    setWidth(naturalHeight > TALL * naturalWidth ? across : fitted);
  }

  /** What is at the pointer, or else in the middle, stays there. */
  function zoom(factor: number, pointer?: { clientX: number; clientY: number }): void {
    if (!view.current || !picture.current) return;
    const { clientX = innerWidth / 2, clientY = innerHeight / 2 } = pointer ?? {};
    const before = picture.current.getBoundingClientRect();
    flushSync(() => setWidth(Math.max(whole, Math.min(whole * MAX_ZOOM, width * factor))));
    const after = picture.current.getBoundingClientRect();
    const growth = after.width / before.width;
    view.current.scrollBy(
      after.x + (clientX - before.x) * growth - clientX,
      after.y + (clientY - before.y) * growth - clientY,
    );
  }

  return (
    <Dialog
      className="sl-viewer"
      dialog={dialog}
      aria-label={name}
      onClose={onClose}
      onClick={({ target }) => (target === dialog.current || target === view.current) && close()}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="sl-viewer-scroll" ref={view} tabIndex={0}>
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the buttons do the same */}
        <img
          className="sl-enlarged"
          ref={picture}
          src={url}
          alt={name}
          data-zoomed={zoomed || undefined}
          style={width ? { width, maxWidth: "none", maxHeight: "none" } : undefined}
          onLoad={(event) => onLoad(event.currentTarget)}
          onClick={(event) => zoom(zoomed ? 0 : 2, event)}
        />
      </div>
      <div className="sl-viewer-tools">
        <Button repeats aria-disabled={!zoomed} onClick={() => zoom(1 / 2)}>
          {labels.zoomOut}
        </Button>
        <Button repeats aria-disabled={width >= whole * MAX_ZOOM} onClick={() => zoom(2)}>
          {labels.zoomIn}
        </Button>
        <IconButton icon="close" label={labels.close} onClick={close} />
      </div>
    </Dialog>
  );
}
