// What a step holds besides its text, its reasoning and the calls that it waits for.
import type { ByProduct } from "../messages.js";

/** The name of the CUSTOM event whose value is a new or changed `ByProduct` of the step that is streaming. */
export const BY_PRODUCT_EVENT = "sightline.by-product";

/** The list with `next` at its end, or in the place of its earlier version. */
export function withByProduct(list: readonly ByProduct[] = [], next: ByProduct): ByProduct[] {
  const at = list.findIndex(({ type, id }) => type === next.type && id === next.id);
  return at < 0 ? [...list, next] : list.with(at, next);
}
