// snapdom skips a shadow root whose host is out of view, with whatever it has fixed in view. That is drawn apart.
import { type Box, intersect, isEmpty, roundOut } from "../../dom/box.js";
import { isOwnUi } from "../../dom/flat-tree.js";
import { boxOf } from "../dom/geometry.js";
import { createSurface, type Surface } from "./canvas.js";
import { type RenderJob, renderCopy } from "./render-copy.js";

function strandedIn({ masks, area }: RenderJob): Element[] {
  const shows = (element: Element): boolean => !isEmpty(intersect(boxOf(element), area));
  return masks.scopes.flatMap((scope) => {
    const { host } = scope as Partial<ShadowRoot>;
    if (host?.ownerDocument !== document || shows(host) || isOwnUi(host)) return [];
    return [...scope.querySelectorAll("*")].filter(
      (element) => shows(element) && getComputedStyle(element).position === "fixed" && !masks.hides(element),
    );
  });
}

export async function withStranded(page: Surface | undefined, job: RenderJob): Promise<Surface | undefined> {
  const { area, scale } = job;
  let surface = page;
  for (const element of strandedIn(job)) {
    const box: Box = roundOut(intersect(boxOf(element), area));
    const part = await renderCopy(element, box, job);
    if (!part) continue;
    surface ??= createSurface(area.width * scale, area.height * scale);
    surface.drawImage(part.canvas, (box.x - area.x) * scale, (box.y - area.y) * scale);
  }
  return surface;
}
