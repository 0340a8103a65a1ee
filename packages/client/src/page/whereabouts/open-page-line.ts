import type { ContextEntry } from "#core/messages";
import type { ChatSharing } from "../../tools/client-tool.js";
import { WITHHELD } from "../../tools/withheld.js";
import { repeatsMasked, routeOf } from "../outline/route.js";
import { doubtAbout } from "../privacy/doubt.js";
import { type Masks, maskFinder } from "../privacy/masks.js";
import { maskedValues, redactor } from "../privacy/redact.js";
import { wasRemoved } from "../privacy/removed-lines.js";
import { withoutTerms } from "../privacy/repeats.js";
import type { SharingOptions } from "../privacy/share.js";

const MAX_TITLE = 200;

/** Undefined where the person has taken the route out of what they shared, or would be asked. */
export function openPageLine(chat: ChatSharing, { mask }: SharingOptions): ContextEntry | undefined {
  const masks = maskFinder(mask, chat.notes)();
  const [route, title] = [routeOf(location, repeatsMasked(masks)), maskedTitle(masks)];
  if (wasRemoved(chat.notes, route) || doubtAbout([route, title], masks, chat)) return undefined;
  return { description: "Open page", value: `${route} ${JSON.stringify(title)}` };
}

/** A title often holds just a part of what is masked, such as the name from an address. So each word is checked too. */
function maskedTitle(masks: Masks): string {
  const repeats = repeatsMasked(masks);
  const words = new Intl.Segmenter(undefined, { granularity: "word" });
  const title = withoutTerms(document.title, masks.termsIn(document.title), WITHHELD);
  const pieces = redactor(maskedValues(masks))(title).split(WITHHELD);
  const maskWords = (piece: string): string =>
    Array.from(words.segment(piece), ({ segment, isWordLike }) =>
      isWordLike && repeats(segment) ? WITHHELD : segment,
    ).join("");
  return [...pieces.map(maskWords).join(WITHHELD)].slice(0, MAX_TITLE).join("");
}
