import { type Box, between, intersect, isEmpty, type Point } from "../../dom/box.js";
import { isOwnUi, OWN_UI } from "../../dom/flat-tree.js";
import { boxOf, clipFinder, viewportBox } from "../dom/geometry.js";
import { addPart, BUBBLE, openOverlay, place, RING } from "../dom/overlay.js";
import type { CaptureTarget } from "./capture.js";

/** A press that moves less than this, in pixels, is a click. */
const DRAG_THRESHOLD = 6;
const LINE_HEIGHT = 24;

/** A drag along a line of text means that line, not a strip through its middle. */
function atLeastOneLine(box: Box): Box {
  const [width, height] = [Math.max(box.width, LINE_HEIGHT), Math.max(box.height, LINE_HEIGHT)];
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
}

/**
 * Lets the person drag a region, click an element or press Enter for the viewport.
 * Resolves with nothing on Escape, on Cancel or when the signal fires.
 */
export function pickTarget(
  labels: { hint: string; cancel: string },
  signal?: AbortSignal,
): Promise<CaptureTarget | undefined> {
  if (signal?.aborted) return Promise.resolve(undefined);
  // The chat steps aside. An animation leaves nothing behind on its elements.
  const hidden = [...document.querySelectorAll(OWN_UI)].map((root) =>
    root.animate({ visibility: "hidden", opacity: 0 }, { fill: "forwards" }),
  );
  const overlay = openOverlay(
    "picker",
    "pointer-events:auto;cursor:crosshair;touch-action:none;-webkit-user-select:none;user-select:none",
  );
  const ring = addPart(overlay, `${RING},0 0 0 200vmax #0005;left:-20px;top:-20px`);
  const hint = addPart(overlay, `${BUBBLE};top:16px;left:50%;translate:-50%;text-align:center`);
  const cancel = document.createElement("button");
  cancel.type = "button";
  cancel.style.cssText = "all:unset;margin-inline:8px;pointer-events:auto;cursor:pointer;text-decoration:underline";
  cancel.textContent = labels.cancel;
  hint.append(labels.hint, cancel);
  overlay.role = "dialog";
  overlay.ariaLabel = labels.hint;
  overlay.tabIndex = -1;
  overlay.focus();

  return new Promise((resolve) => {
    const listening = new AbortController();
    let start: Point | undefined;

    function finish(target?: CaptureTarget): void {
      listening.abort();
      overlay.remove();
      for (const animation of hidden) animation.cancel();
      resolve(target);
    }

    /** Always a part of what is on screen, so that the person has seen all that they capture. */
    function targetAt(point: Point): CaptureTarget {
      const dragged = start && between(start, point);
      if (dragged && Math.max(dragged.width, dragged.height) >= DRAG_THRESHOLD) {
        return { region: intersect(atLeastOneLine(dragged), viewportBox()) };
      }
      const found = document.elementsFromPoint(point.x, point.y).find((element) => !isOwnUi(element));
      if (!found || found.matches("html, body")) return {};
      const element = (found as SVGElement).ownerSVGElement ?? found;
      const region = intersect(intersect(boxOf(element), clipFinder()(element)), viewportBox());
      return isEmpty(region) ? {} : { region };
    }

    // Listening on the window, first, keeps the host's own handlers from closing the menu that is being captured.
    function on<Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => void): void {
      const listener = (event: WindowEventMap[Type]): void => {
        event.stopPropagation();
        event.preventDefault();
        handle(event);
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    }

    on("pointerdown", (event) => {
      if (event.button === 0) start = { x: event.x, y: event.y };
    });
    on("pointermove", (event) => {
      place(ring, targetAt(event).region ?? viewportBox(), 3);
    });
    on("pointercancel", () => {
      start = undefined;
    });
    on("pointerup", (event) => {
      if (event.target === cancel) finish();
      else if (start) finish(targetAt(event));
    });
    // A tap ends with a click, which would land on the page once the overlay is gone.
    overlay.addEventListener("touchend", (event) => event.preventDefault());
    on("click", (event) => event.target === cancel && finish());
    on("keydown", ({ key }) => {
      if (key === "Escape") finish();
      if (key === "Enter") finish({});
    });
    signal?.addEventListener("abort", () => finish(), { signal: listening.signal });
  });
}
