// Controls that read alike: which are one thing, and what tells the others apart.
import { closest, isInside, isOwnUi, queryScopes } from "../../../dom/flat-tree.js";
import { labelsOf } from "../../dom/labels.js";
import { textOf } from "../../outline/describe-element.js";
import type { Masks } from "../../privacy/masks.js";
import { plainName } from "./names.js";
import { dialogAround } from "./rows.js";

const HEADING = "legend, summary, caption, h1, h2, h3, h4, h5, h6, [role=heading]";
const CONTROL = "a, button, input, select, textarea";

/** A menu and a breadcrumb often have the same link. A link that a script or a method works may do anything. */
export function isSameLink(one: Element, other: Element): boolean {
  const leadsOn = (link: Element): boolean =>
    link.matches("a[href]:not([href=''], [href='#'], [href^='javascript:'], [data-method], [data-turbo-method])");
  return leadsOn(one) && leadsOn(other) && (one as HTMLAnchorElement).href === (other as HTMLAnchorElement).href;
}

/** Much quicker than working out a name, and good enough to tell whether another control has the same. */
function wordsOf(control: Element): string {
  const ids = control.getAttribute("aria-labelledby")?.split(" ") ?? [];
  const label = (control.getRootNode() as Document).getElementById(ids[0] ?? "") ?? labelsOf(control)[0];
  const own = control.matches("[type=submit][value]") ? "value" : "placeholder";
  return plainName(control.ariaLabel || (label ?? control).textContent || control.getAttribute(own) || "");
}

/** The heading of the control's section, if the page has its twin in another. */
export function sectionAmongTwins(control: Element, masks: Masks): string | undefined {
  const words = (control.role || control.matches(CONTROL)) && wordsOf(control);
  if (!words) return undefined;
  const twins = queryScopes(masks.scopes, control.role ? `[role="${CSS.escape(control.role)}"]` : control.localName)
    .filter((one) => one !== control && wordsOf(one) === words && !isSameLink(one, control))
    .filter((one) => one.checkVisibility() && !isOwnUi(one) && dialogAround(one) === dialogAround(control));
  const section = twins.length > 0 ? closest(control, (at) => at.querySelector(HEADING) !== null) : undefined;
  const heading = section && !twins.some((twin) => isInside(twin, section)) && section.querySelector(HEADING);
  return (heading && !masks.touches(heading) && textOf(heading, masks)) || undefined;
}
