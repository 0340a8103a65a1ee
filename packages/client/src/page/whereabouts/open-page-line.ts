import type { ContextEntry } from "#core/messages";
import type { ChatSharing } from "../../tools/client-tool.js";
import type { ConsentAnswer, ConsentQuestion } from "../../tools/consent.js";
import { repeatsMasked, routeOf } from "../outline/route.js";
import type { Masks } from "../privacy/masks.js";
import { pageAccess } from "../privacy/page-access.js";
import { maskedValues, redactor } from "../privacy/redact.js";
import type { SharingOptions } from "../privacy/share.js";

const MAX_TITLE = 200;
const MASK = "[masked]";

/** Undefined where the person has taken the route out of what they shared. It rejects where they would be asked. */
export async function openPageLine(chat: ChatSharing, options: SharingOptions): Promise<ContextEntry | undefined> {
  const askConsent = async ({ evenIfAllowed }: ConsentQuestion): Promise<ConsentAnswer> =>
    evenIfAllowed ? { share: false } : { share: true };
  const access = pageAccess({ ...chat, askConsent }, options);
  const masks = access.findMasks();
  const route = routeOf(location, repeatsMasked(masks));
  const line = { text: `${route} ${JSON.stringify(maskedTitle(masks))}`, shown: route };
  const { text, removed } = await access.share([line]);
  return removed.length > 0 ? undefined : { description: "Open page", value: text };
}

/** A title often holds just a part of what is masked, such as the name from an address. So each word is checked too. */
function maskedTitle(masks: Masks): string {
  const repeats = repeatsMasked(masks);
  const words = new Intl.Segmenter(undefined, { granularity: "word" });
  const pieces = redactor(maskedValues(masks))(document.title).split(MASK);
  const maskWords = (piece: string): string =>
    Array.from(words.segment(piece), ({ segment, isWordLike }) =>
      isWordLike && repeats(segment) ? MASK : segment,
    ).join("");
  return [...pieces.map(maskWords).join(MASK)].slice(0, MAX_TITLE).join("");
}
