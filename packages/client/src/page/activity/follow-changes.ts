// Whether the page has shown an answer to a step, among all that it shows by itself.
import { isElement, isOwnUi, parentOf, queryScopes } from "../../dom/flat-tree.js";
import { isDisturbed, isRestless, unlearn, watchedFor } from "./background.js";
import { causeNow, type Trail } from "./cause.js";
import type { View } from "./requests.js";
import { LOADING_TEXT } from "./signs.js";
import { visibilityTest } from "./visible-change.js";

const EVENTS = ["input", "change", "reset", "toggle", "close", "copy", "play", "pause", "scroll"];
const MAX_UNREAD = 2000;
const MAX_TOUCHED = 500;
/** How long the page must have been watched before a change that may be a clock's or a feed's is believed. */
const WATCHED_MS = { reacting: 2200, later: 5000 };

/** Made by our event itself, while the page was reacting to the step, or at some other time after it. */
type Timing = "caused" | keyof typeof WATCHED_MS;

interface PageChange {
  record: MutationRecord;
  timing: Timing;
  at: number;
  /** It came with the end of a timer or a request of the step's. */
  isFollowUp: boolean;
}

export interface Changes {
  /** Says whether the changes may be the step's. */
  onChanges(records: MutationRecord[]): boolean;
  /** Reads the changes since the last look. True if the page shows other content, and not by itself. */
  look(): boolean;
  /** Call at each look. A value that a script gives to a field leaves no other trace. */
  compareValues(hasReacted: boolean): void;
  /** Whether something that the step brought up says that the page is loading. */
  saysLoading(): boolean;
  hasAnswer(): boolean;
  /** A change may be the answer, but the page must be watched for longer to tell. */
  isUndecided(): boolean;
  /** The elements that have come or changed. */
  touched: Set<Element>;
}

export function followChanges(
  target: Element,
  { views, scopes, takesTooltips }: { views: View[]; scopes: ParentNode[]; takesTooltips: boolean },
  trail: Trail,
): Changes {
  const isVisible = visibilityTest(target, takesTooltips);
  const touched = new Set<Element>();
  const fields = queryScopes(scopes, "input:not([type=hidden]), textarea, select") as HTMLInputElement[];
  const values = (): string => fields.map(({ value, checked }) => value + checked).join();
  let lastValues = values();
  let unread: PageChange[] = [];
  let unsure: PageChange[] = [];
  let isAnswered = false;

  function onEvent({ target: source }: Event): void {
    isAnswered ||= trail.isReacting() && !((source as Node).nodeType && isOwnUi(source as Node));
  }
  const options = { capture: true, signal: trail.signal };
  for (const scope of scopes) for (const type of EVENTS) scope.addEventListener(type, onEvent, options);
  for (const view of views) view.navigation?.addEventListener("navigate", () => (isAnswered = true), options);

  function onChanges(records: MutationRecord[]): boolean {
    const cause = causeNow();
    if (cause === "background") return false;
    const timing = cause ? "caused" : trail.isReacting() ? "reacting" : "later";
    const at = performance.now();
    const isFollowUp = timing === "reacting" && trail.isFollowingUp();
    for (const record of records) {
      for (const node of record.type === "childList" ? [...record.addedNodes] : [record.target]) {
        const element = isElement(node) ? node : parentOf(node);
        if (element && touched.size < MAX_TOUCHED && (cause || !isRestless(record, at))) touched.add(element);
      }
      if (unread.length < MAX_UNREAD && (cause || !isDisturbed())) unread.push({ record, timing, at, isFollowUp });
    }
    return timing !== "later";
  }

  function look(): boolean {
    const news = unread.filter(({ record, timing, at }) => timing === "caused" || !isRestless(record, at));
    unread = [];
    for (const change of isAnswered ? [] : news) {
      const { record, timing, isFollowUp } = change;
      // A clock or a counter changes words, and an app that answers mostly changes more, or does so near the target.
      const isStructural = [...record.addedNodes, ...record.removedNodes].some(isElement);
      if ((timing !== "caused" && !isFollowUp && !isStructural && !isNear(record.target, target)) || !isVisible(record))
        continue;
      if (timing === "caused" || (timing === "reacting" && isStructural)) {
        isAnswered = true;
        break;
      }
      unsure.push(change);
    }
    return news.some(({ record }) => isContent(record, target) && isVisible(record));
  }

  function compareValues(hasReacted: boolean): void {
    if (isAnswered) return;
    const now = values();
    isAnswered = hasReacted && now !== lastValues;
    lastValues = now;
  }

  function hasAnswer(): boolean {
    unsure = unsure.filter(({ record, at }) => !isRestless(record, at));
    if (!isAnswered && unsure.some(({ timing }) => timing !== "caused" && watchedFor() > WATCHED_MS[timing])) {
      for (const { record } of unsure) unlearn(record);
      isAnswered = true;
    }
    return isAnswered;
  }

  const saysLoading = (): boolean => [...touched].some((one) => isLoadingText(one) && one.checkVisibility());
  return {
    onChanges,
    look,
    compareValues,
    saysLoading,
    hasAnswer,
    isUndecided: () => !hasAnswer() && unsure.length > 0,
    touched,
  };
}

function isLoadingText(node: Node): boolean {
  return node.childNodes.length < 4 && LOADING_TEXT.test(node.textContent?.trim() ?? "");
}

/** As against a highlight, the target's own words, or "Loading…", after which the content may be yet to come. */
function isContent({ type, target: node, attributeName }: MutationRecord, target: Element): boolean {
  if (target.contains(node) || isLoadingText(node)) return false;
  if (type !== "attributes") return true;
  const isPart = !node.contains(target) && !(node as Element).matches("a, button, li, tr");
  return isPart && /^(hidden|open|style|class)$/.test(attributeName ?? "");
}

function isNear(node: Node, target: Element): boolean {
  const around = target.closest("tr, li, form, dialog, [role=row], [role=dialog]") ?? target.parentElement ?? target;
  return around.contains(node);
}
