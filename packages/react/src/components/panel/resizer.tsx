import type { ReactNode } from "react";
import { isOnLeft } from "../../host/room.js";
import { chatLabels } from "../chat/labels.js";
import { useLabels } from "../labels/labels.js";

export interface Sizing {
  width: number;
  setWidth: (width: number) => void;
}

const MIN_WIDTH = 320;
const MAX_WIDTH = 800;
const KEY_STEP = 24;

export function clampWidth(width: number): number {
  return Math.round(Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, width)));
}

/** The sidebar's edge. */
export function Resizer({ width, setWidth }: Sizing): ReactNode {
  return (
    // biome-ignore lint/a11y/useSemanticElements: an <hr> is not a control
    <div
      className="sl-resizer"
      role="separator"
      tabIndex={0}
      aria-label={useLabels(chatLabels).resize}
      aria-orientation="vertical"
      aria-valuemin={MIN_WIDTH}
      aria-valuemax={MAX_WIDTH}
      aria-valuenow={width}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        setWidth(clampWidth(isOnLeft(currentTarget) ? clientX : document.documentElement.clientWidth - clientX));
      }}
      onKeyDown={(event) => {
        const step = isOnLeft(event.currentTarget) ? -KEY_STEP : KEY_STEP;
        const next = { ArrowLeft: width + step, ArrowRight: width - step, Home: MIN_WIDTH, End: MAX_WIDTH }[event.key];
        if (next === undefined) return;
        event.preventDefault();
        setWidth(clampWidth(next));
      }}
    />
  );
}
