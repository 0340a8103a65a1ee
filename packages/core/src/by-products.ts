// What a step holds besides its text, its reasoning and the calls that it waits for.
import * as z from "zod/mini";
import type { ByProduct, JsonValue } from "./messages.js";

/** The name of the CUSTOM event whose value is a new or changed `ByProduct` of the step that is streaming. */
export const BY_PRODUCT_EVENT = "sightline.by-product";

const optionalText = z.optional(z.string());
const json = z.optional(z.unknown() as z.ZodMiniType<JsonValue>);

export const byProductsSchema = z.optional(
  z.array(
    z.discriminatedUnion("type", [
      z.object({
        type: z.literal("source"),
        id: z.string(),
        url: optionalText,
        title: optionalText,
        offset: z.optional(z.number()),
      }),
      z.object({
        type: z.literal(["provider-tool", "activity", "state"]),
        id: z.string(),
        name: z.string(),
        at: z.number(),
        status: z.literal(["running", "done", "failed"]),
        input: json,
        output: json,
      }),
    ]),
  ),
);

/** The list with `next` at its end, or in the place of its earlier version. */
export function withByProduct(list: readonly ByProduct[] = [], next: ByProduct): ByProduct[] {
  const at = list.findIndex(({ type, id }) => type === next.type && id === next.id);
  return at < 0 ? [...list, next] : list.map((item, index) => (index === at ? next : item));
}
