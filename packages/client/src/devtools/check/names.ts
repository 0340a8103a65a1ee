// Controls that a plan cannot name, and that its card cannot describe to the person.
import { contains } from "../../dom/box.js";
import { closest, parentOf } from "../../dom/flat-tree.js";
import { linkAround } from "../../page/actions/rules.js";
import { describeTarget } from "../../page/actions/targets/describe-target.js";
import { plainName } from "../../page/actions/targets/names.js";
import { DIALOG } from "../../page/actions/targets/rows.js";
import { boxOf, viewportBox } from "../../page/dom/geometry.js";
import { groupBy } from "../../page/dom/group-by.js";
import { quote, textOf } from "../../page/outline/describe-element.js";
import type { Item } from "../../page/outline/read-items.js";
import { FIELD, isControl } from "../../page/outline/roles.js";
import type { Masks } from "../../page/privacy/masks.js";
import type { Flaw } from "./finding.js";

export function isWorked({ element, role }: Item): boolean {
  return isControl(role) || element.localName === "select";
}

export function namelessControls(items: Item[], masks: Masks): Flaw[] {
  return items.filter(isWorked).flatMap(({ element, role, name, details, children }): Flaw[] => {
    if ((name && !details.includes("unlabelled")) || masks.touches(element)) return [];
    // A box that listens for clicks is known by what it holds.
    if (role === "clickable" && (children.length > 0 || textOf(element, masks))) return [];
    const isBackdrop = role === "clickable" && contains(boxOf(element), viewportBox());
    if (isBackdrop) return [];
    const { unlabelled, row } = describeTarget(element, masks);
    // A step finds the only box of a row by `role` and `in`, and a field of a table by its column.
    const isToldByRow = row && (unlabelled?.isTicked !== undefined || element.matches(FIELD)) && !unlabelled?.position;
    if (!unlabelled || isToldByRow) return [];
    const problem = `This ${role === "clickable" ? "clickable element" : role} has no name${name ? `, so the model guesses ${quote(name)}` : ""}.`;
    const fix = element.matches(FIELD) ? "Give it a <label> or an aria-label." : "Give it text or an aria-label.";
    return [{ kind: "no-name", element, problem, fix }];
  });
}

export function sameNames(items: Item[], masks: Masks): Flaw[] {
  const named = items.filter((item) => isWorked(item) && item.name && !item.details.includes("unlabelled"));
  const groups = groupsOf(named, ({ role, name }) => `${role} ${plainName(name)}`);
  return groups.flatMap((group) => {
    // Behind a dialog, a control is not in the way of its namesake in it.
    const layers = groupsOf(group, ({ element }) => closest(element, DIALOG));
    return layers.flatMap((layer) => confusable(withoutRepeats(layer), masks)).map(toFlaw);
  });
}

function toFlaw(alike: Item[]): Flaw {
  const [{ element, role, name }] = alike as [Item];
  return {
    kind: "same-name",
    element,
    problem: `${alike.length} of ${role} ${quote(name)} have nothing around them that tells them apart.`,
    fix: "Say in each one's aria-label what it is for, or put each in a row or section with words of its own.",
  };
}

/** Two links to one address do the same, and so do the Save buttons above and below a form. Either will do. */
function withoutRepeats(group: Item[]): Item[] {
  const forms: (HTMLFormElement | null)[] = [];
  function effectOf({ element }: Item): unknown {
    const link = linkAround(element);
    if (link && link.protocol !== "javascript:" && !link.href.endsWith("#")) return link.href;
    const { form, type, name, value } = element as HTMLButtonElement;
    if (!form || type !== "submit") return element;
    if (!forms.includes(form)) forms.push(form);
    return JSON.stringify([forms.indexOf(form), name, value, element.getAttribute("formaction")]);
  }
  return groupsOf(group, effectOf).map(([first]) => first as Item);
}

/** The sets of those for which no `in` would single out one. */
function confusable(group: Item[], masks: Masks): Item[][] {
  if (group.length < 2) return [];
  const held = new Map<Element, number>();
  for (const { element } of group) {
    for (let at: Element | undefined = element; at; at = parentOf(at)) held.set(at, (held.get(at) ?? 0) + 1);
  }
  function wordsAround({ element }: Item): unknown {
    // One that holds its namesake is the same control.
    if (held.get(element) !== 1) return element;
    const place = closest(element, (at) => held.get(parentOf(at) as Element) !== 1) as Element;
    // The words that tell them apart may be the masked ones, which is as the app wants it.
    if (masks.touches(place)) return element;
    const { row } = describeTarget(element, masks);
    return JSON.stringify([row, textOf(place, masks), place === element ? null : place.getAttribute("aria-label")]);
  }
  return groupsOf(group, wordsAround).filter((alike) => alike.length > 1);
}

function groupsOf(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  return [...groupBy(items, keyOf).values()];
}
