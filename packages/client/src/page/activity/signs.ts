// What a page shows to say that it is not finished.
import { intersect } from "../../dom/box.js";
import { isOwnUi, queryScopes } from "../../dom/flat-tree.js";
import { boxOf, viewportBox } from "../dom/geometry.js";

/** Longer animations count something down, such as the life of a toast. */
export const MAX_TRANSITION_MS = 1000;
const BUSY = "[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow], [aria-hidden=true])";
const LOADING_NAME = /spin|load|skeleton|shimmer|rotat/i;
/** Such a transition follows every hover and focus, and neither moves anything nor brings it out. */
const RECOLOURS = /(^|-)(color|shadow)$/;

export const LOADING_TEXT =
  /^(loading|wird geladen|cargando|carregando|読み込み中|加载中|(loading|saving|please wait|lädt|laden|wird ge(laden|speichert)|bitte warten|cargando|guardando|chargement|enregistrement|veuillez patienter|carregando|salvando|aguarde|読み込み中|保存中|加载中|正在(加载|保存)|جار[يٍ]? (التحميل|الحفظ))(?![a-z]).{0,30}(…|\.\.\.))$/i;

/** Signs of loading that outlasted a whole wait. They are reported, but not waited for again until they have gone once. */
export const lastingSigns = new Set<Element>();

function targetOf({ effect }: Animation): Element {
  return (effect as KeyframeEffect).target as Element;
}

function animationsIn(scopes: ParentNode[]): Animation[] {
  return scopes
    .flatMap((scope) => (scope as Document).getAnimations())
    .filter((animation) => animation.playState === "running" && targetOf(animation) && !isOwnUi(targetOf(animation)));
}

export function transitionsIn(scopes: ParentNode[]): Animation[] {
  return animationsIn(scopes)
    .filter(({ effect }) => Number(effect?.getComputedTiming().endTime) <= MAX_TRANSITION_MS)
    .filter((animation) => !RECOLOURS.test((animation as CSSTransition).transitionProperty ?? ""));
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

export function loadingSigns(scopes: ParentNode[]): Element[] {
  const signs = [...queryScopes(scopes, BUSY), ...animationsIn(scopes).filter(isSpinner).map(targetOf)];
  for (const sign of lastingSigns) if (!signs.includes(sign) || !sign.checkVisibility()) lastingSigns.delete(sign);
  return signs.filter((sign) => {
    if (!sign.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || isOwnUi(sign)) return false;
    const { width, height } = intersect(boxOf(sign), viewportBox());
    return width > 1 && height > 1;
  });
}
