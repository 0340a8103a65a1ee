import { type KeyboardEvent, type PointerEvent, type ReactNode, useId, useRef, useState } from "react";
import { type Box, between, type Point } from "#client/dom/box";
import { toBase64 } from "#core/files/base64";
import { Button } from "../../components/controls/button.js";
import { Dialog } from "../../components/controls/dialog.js";
import { useLabels } from "../../components/labels/labels.js";
import { pageConsentLabels } from "./labels.js";

interface BlackOutEditorProps {
  url: string;
  /** In fractions of the picture's width and height. */
  boxes: Box[];
  onChange: (boxes: Box[]) => void;
  /** More controls for the bar below the picture. */
  children?: ReactNode;
}

const KEY_STEP = 0.025;
/** Anything smaller is a click, not a box. */
const MIN_SIDE = 0.004;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function withinPicture(x: number, y: number): Point {
  return { x: Math.min(1, Math.max(0, x)), y: Math.min(1, Math.max(0, y)) };
}

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const { x, y, width, height } = currentTarget.getBoundingClientRect();
  return withinPicture((clientX - x) / width, (clientY - y) / height);
}

/** The picture, on which the person draws black boxes by pointer or keyboard. */
export function BlackOutEditor({ url, boxes, onChange, children }: BlackOutEditorProps): ReactNode {
  const labels = useLabels(pageConsentLabels);
  const hintId = useId();
  const [cursor, setCursor] = useState<Point>({ x: 0.5, y: 0.5 });
  const [corner, setCorner] = useState<Point>();

  function finish(at: Point): void {
    const box = corner && between(corner, at);
    if (box && Math.min(box.width, box.height) >= MIN_SIDE) onChange([...boxes, box]);
    setCorner(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = ARROWS[event.key];
    if (move) setCursor(withinPicture(cursor.x + move[0] * KEY_STEP, cursor.y + move[1] * KEY_STEP));
    else if (event.key === "Enter" || event.key === " ") corner ? finish(cursor) : setCorner(cursor);
    else if (event.key === "Escape" && corner) setCorner(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <>
      <div
        className="sl-editor"
        role="application"
        aria-label={labels.blackOutHint}
        aria-describedby={hintId}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked with the arrow keys
        tabIndex={0}
        data-escape={corner && ""}
        onKeyDown={onKeyDown}
        onBlur={() => finish(cursor)}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setCorner(pointOf(event));
          setCursor(pointOf(event));
        }}
        onPointerMove={(event) => corner && event.buttons && setCursor(pointOf(event))}
        onPointerUp={(event) => finish(pointOf(event))}
        onPointerCancel={() => finish(cursor)}
      >
        <img className="sl-editor-picture" src={url} alt={labels.consentPreview} draggable={false} />
        <svg className="sl-editor-marks" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          {[...boxes, ...(corner ? [between(corner, cursor)] : [])].map((box, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: boxes come and go only at the end
            <rect key={index} {...box} />
          ))}
          <path className="sl-editor-cursor" d={`M${cursor.x} 0v1M0 ${cursor.y}h1`} />
        </svg>
      </div>
      <div className="sl-editor-keys" id={hintId}>
        {labels.blackOutKeys}
      </div>
      <div className="sl-editor-bar">
        <span className="sl-editor-status" role="status">
          {boxes.length > 0 ? labels.blackedOut(boxes.length) : labels.blackOutHint}
        </span>
        {boxes.length > 0 && (
          <Button repeats onClick={() => onChange(boxes.slice(0, -1))}>
            {labels.undo}
          </Button>
        )}
        {children}
      </div>
    </>
  );
}

interface EditorDialogProps {
  label: string;
  closeLabel: string;
  onClose: () => void;
  children: ReactNode;
}

/** Room for editors, above everything. */
export function EditorDialog({ label, closeLabel, onClose, children }: EditorDialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <Dialog className="sl-consent-large" dialog={dialog} aria-label={label} onClose={onClose}>
      {children}
      <div className="sl-buttons sl-consent-answers">
        <Button className="sl-primary" onClick={() => dialog.current?.close()}>
          {closeLabel}
        </Button>
      </div>
    </Dialog>
  );
}

/** A data URL, because capture already needs `img-src data:`. */
export async function urlOf(picture: Blob): Promise<string> {
  return `data:${picture.type};base64,${toBase64(await picture.arrayBuffer())}`;
}
