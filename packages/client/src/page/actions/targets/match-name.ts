// Which elements a step's name, role and `in` can mean on the page as it is.
import { closest, parentOf } from "../../../dom/flat-tree.js";
import type { UsableElement } from "../../outline/outline.js";
import type { Masks } from "../../privacy/masks.js";
import { ACTIONS } from "../actions.js";
import type { Step } from "../plan.js";
import { dialogName, withoutValue } from "./describe-target.js";
import { bestMatches, holdsWords, isSameName, isSameRole, likeness, plainName } from "./names.js";
import { areInOtherItems, cellsOf, exactHoldersOf, type Holder, holdersOf, isInList, placesAround } from "./places.js";
import { type Search, searchPage } from "./search.js";
import { isSameLink } from "./twins.js";

/** With more than this, the search stops. */
export const MAX_FITTING = 50;
const MAX_NEAR = 5;
const MIN_LIKENESS = 0.35;

export interface Matches {
  elements: Element[];
  /** They are more than a near match. */
  isExact: boolean;
  /** The step's `in` is a whole cell or heading there. */
  isExactlyIn: boolean;
  /** What shows the step's `in`, for the first of the elements. */
  holder?: Element;
  /** What has a name like the one that was wanted, the likeliest first. */
  near: Element[];
  /** The step's `in` is nowhere on the page. */
  lacksPlace?: boolean;
}

interface Candidate extends UsableElement {
  names: string[];
  isInFront: boolean;
  holder?: Element;
}

export function workedElement(element: Element, { action, at }: Step): Element {
  // A point is meant within the very element that was named.
  return (!at && ACTIONS[action].worked?.(element)) || element;
}

/** Returns a test for whether an open modal dialog or menu has taken an element out of use. */
function behindModalTest(): (element: Element) => boolean {
  const modals = [...document.querySelectorAll("dialog:modal, [aria-modal=true]")];
  const modal = modals.findLast((one) => one.checkVisibility({ visibilityProperty: true }));
  return (element) =>
    closest(element, "[inert], [aria-hidden=true]") !== undefined ||
    (modal !== undefined && !closest(element, (at) => at === modal || at.matches("[role=menu], [role=listbox]")));
}

function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  return items.some(test) ? items.filter(test) : items;
}

/** Of a cell and the text in it, which are one thing, only the inner one. */
function innermost(elements: Element[]): Element[] {
  const holders = new Set<Element>();
  for (const element of elements) for (let at = parentOf(element); at; at = parentOf(at)) holders.add(at);
  return [...new Set(elements)].filter((element) => !holders.has(element));
}

export async function matchName(step: Step, masks: Masks, signal: AbortSignal): Promise<Matches> {
  const { name: wanted = "", role: wantedRole } = step;
  const { canUse, setsValue } = ACTIONS[step.action];
  const part = plainName(wanted);
  const isBehindModal = behindModalTest();
  const near = new Map<string, { element: Element; score: number }>();
  const isNamedExactly = ({ names }: Candidate): boolean => !part || names.some((name) => isSameName(name, wanted));

  function isInItsDialog(element: Element): boolean {
    if (step.dialog === undefined) return true;
    const name = dialogName(element, masks);
    if (name === undefined || step.dialog === false) return name === undefined && step.dialog === false;
    return !step.dialog || holdsWords(name, step.dialog);
  }

  async function candidatesIn(search: Pick<Search, "within" | "mentioning">): Promise<Candidate[]> {
    const candidates: Candidate[] = [];
    let certain = 0;
    for await (const one of searchPage({ ...search, masks, signal })) {
      const { element, role, name } = one;
      const hasRole = !wantedRole || isSameRole(role, wantedRole) || (setsValue && part !== "");
      if (!hasRole || !plainName(name).includes(part)) {
        const score = part && !near.has(name) ? likeness(name, wanted) : 0;
        if (score > MIN_LIKENESS && canUse?.(element) !== false) near.set(name, { element, score });
      } else if (canUse?.(element) !== false && isInItsDialog(element)) {
        const candidate = {
          ...one,
          names: [name, withoutValue(element, name, masks)],
          isInFront: !isBehindModal(element),
        };
        candidates.push(candidate);
        near.set(name, { element, score: 1 });
        if (candidate.isInFront && one.isControl && isNamedExactly(candidate) && ++certain > MAX_FITTING) break;
      }
    }
    return candidates;
  }

  const fitting = (candidates: Candidate[]): Candidate[] =>
    step.exact || step.isKept
      ? candidates.filter(isNamedExactly)
      : bestMatches(candidates, wanted, ({ names }) => (part ? names : [""]));

  async function onPage(): Promise<Candidate[]> {
    const quick = await candidatesIn({ mentioning: wanted });
    return quick.some((one) => one.isInFront && one.isControl && isNamedExactly(one)) ? quick : candidatesIn({});
  }

  /** For each holder, what fits in the smallest place around it that has any. */
  async function around(holders: Holder[]): Promise<Candidate[]> {
    const searched = new Map<Element, Candidate[]>();
    const all: Candidate[] = [];
    for (const { element: holder } of holders) {
      for (const place of placesAround(holder)) {
        if (!searched.has(place)) searched.set(place, fitting(await candidatesIn({ within: place })));
        const found = searched.get(place) ?? [];
        const own = found.filter(({ element }) => !areInOtherItems(holder, element, place));
        all.push(...own.map((candidate) => ({ ...candidate, holder })));
        if (found.length > 0) break;
      }
    }
    return all;
  }

  let candidates: Candidate[];
  let isExactlyIn = false;
  const holders = step.in
    ? await (step.exact ? exactHoldersOf(step.exact.cells, masks, signal) : holdersOf(cellsOf(step.in), masks, signal))
    : undefined;
  if (holders) {
    // "Harbour Mills" means its own row, even if only that of "Harbour Mills North" has the target.
    const exact = holders.filter(({ isExact }) => isExact);
    const listed = exact.filter(({ element }) => isInList(element));
    candidates = await around(listed);
    if (candidates.length === 0) candidates = await around(exact);
    isExactlyIn = candidates.length > 0;
    if (!isExactlyIn && listed.length === 0 && !step.isKept) candidates = await around(holders);
  } else candidates = await onPage();

  const inFront = fitting(candidates.filter(({ isInFront }) => isInFront));
  const best = preferring(inFront.length > 0 ? inFront : fitting(candidates), ({ role }) => role === wantedRole);
  const chosen = preferring(best, ({ isControl }) => isControl).slice(0, MAX_FITTING + 1);
  const elements = innermost(chosen.map(({ element }) => workedElement(element, step)));
  // No model is there to choose between links that do the same.
  const isOneLink = step.isKept && elements.every((one) => isSameLink(one, elements[0] as Element));
  return {
    elements: isOneLink ? elements.slice(0, 1) : elements,
    isExact: inFront.some(isNamedExactly),
    isExactlyIn,
    holder: chosen[0]?.holder,
    lacksPlace: holders?.length === 0,
    near: [...near.values()]
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_NEAR)
      .map(({ element }) => element),
  };
}
