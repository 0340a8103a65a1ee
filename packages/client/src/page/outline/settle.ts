import { untilAborted } from "#core/abort";
import { intersect } from "../dom/box.js";
import { isOwnUi, queryScopes, scopesIn } from "../dom/flat-tree.js";
import { boxOf, viewportBox } from "../dom/geometry.js";
import { hasSize } from "./visibility-tests.js";

const POLL_MS = 50;
/** A page with a ticking clock is never quiet. */
const MAX_RESTLESS_MS = 1500;
/** Longer animations count something down, such as the life of a toast. */
const MAX_TRANSITION_MS = 1000;
const BUSY = "[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow], [aria-hidden=true])";
const LOADING_NAME = /spin|load|skeleton|shimmer|rotat/i;

/** Signs of loading that outlasted a whole wait. They are reported, but not waited for again. */
const lasting = new WeakSet<Element>();

export interface SettleOptions {
  /** How long the page must go without a change. */
  quietMs?: number;
  limitMs?: number;
  /** Called now and then while the page changes. */
  onChange?: () => void;
}

/** Waits until the page has stopped changing and shows no sign of loading, or until the limit. */
export async function settle(
  signal: AbortSignal,
  { quietMs = 300, limitMs = 5000, onChange }: SettleOptions = {},
): Promise<{ isLoading: boolean }> {
  const scopes = scopesIn(document);
  const start = performance.now();
  let changedAt = start;
  let loadingAt = start;
  let hasChanged = false;
  const observer = new MutationObserver((records) => {
    hasChanged ||= records.some(isOfPage);
  });
  for (const scope of scopes) {
    observer.observe(scope, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  try {
    for (;;) {
      await untilAborted(() => new Promise((resume) => setTimeout(resume, POLL_MS)), signal);
      const now = performance.now();
      if (hasChanged) onChange?.();
      const animations = animationsIn(scopes);
      if (hasChanged || animations.some(isTransition)) changedAt = now;
      hasChanged = false;
      const isOver = now - start >= limitMs;
      if (!isOver && now - changedAt < quietMs && now - loadingAt < MAX_RESTLESS_MS) continue;

      const signs = loadingSigns(scopes, animations);
      // A short wait says nothing of whether a spinner is there to stay.
      if (isOver && limitMs > MAX_RESTLESS_MS) for (const sign of signs) lasting.add(sign);
      if (isOver || signs.every((sign) => lasting.has(sign))) return { isLoading: signs.length > 0 };
      loadingAt = now;
    }
  } finally {
    observer.disconnect();
  }
}

function isOfPage({ target, addedNodes, removedNodes }: MutationRecord): boolean {
  const moved = [...addedNodes, ...removedNodes];
  return !isOwnUi(target) && !(moved.length > 0 && moved.every(isOwnUi));
}

function targetOf({ effect }: Animation): Element {
  return (effect as KeyframeEffect).target as Element;
}

function animationsIn(scopes: ParentNode[]): Animation[] {
  return scopes
    .flatMap((scope) => (scope as Document).getAnimations())
    .filter((animation) => animation.playState === "running" && targetOf(animation) && !isOwnUi(targetOf(animation)));
}

function isTransition({ effect }: Animation): boolean {
  return Number(effect?.getComputedTiming().endTime) <= MAX_TRANSITION_MS;
}

/** An endless animation may be a blinking caret or a decoration. A spinner turns, or is called one. */
function isSpinner(animation: Animation): boolean {
  const effect = animation.effect as KeyframeEffect;
  if (effect.getTiming().iterations !== Infinity) return false;
  const names = `${(animation as CSSAnimation).animationName} ${targetOf(animation).getAttribute("class")}`;
  return (
    LOADING_NAME.test(names) ||
    effect.getKeyframes().some((frame) => frame.rotate || /rotate/.test(`${frame.transform}`))
  );
}

function loadingSigns(scopes: ParentNode[], animations: Animation[]): Element[] {
  return [...queryScopes(scopes, BUSY), ...animations.filter(isSpinner).map(targetOf)].filter(
    (sign) =>
      sign.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      hasSize(intersect(boxOf(sign), viewportBox())) &&
      !isOwnUi(sign),
  );
}
