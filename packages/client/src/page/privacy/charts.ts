// A grey box of a bar's own size would tell its value, so the box takes the size of what the bar is drawn in.
import { parentOf } from "../../dom/flat-tree.js";
import { forNow } from "../dom/for-now.js";

const CELL = "td, [role=cell], [role=gridcell]";
const SIZED_INLINE = /(^|[;\s])(width|height|(inline|block)-size|flex[\w-]*|transform|--[\w-]+):/;
/** A bar lies at most this far down in its chart. */
const MAX_DEPTH = 3;
const MAX_COMPARED = 40;

/** A painted box with no words, or one with a label in it whose size a script has set. */
function mayBeBar(element: Element): boolean {
  if (!element.matches("div, span, li, i, b") || element.childElementCount > 1) return false;
  if (element.textContent?.trim() && !SIZED_INLINE.test(element.getAttribute("style") ?? "")) return false;
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  return backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage.includes("gradient");
}

const sizeOf = forNow((element: Element) => {
  const { width, height } = element.getBoundingClientRect();
  return [Math.round(width), Math.round(height)] as const;
});

/** In how many of their two sides these elements differ. */
function sidesThatDiffer(elements: Element[]): number {
  return ([0, 1] as const).filter((side) => new Set(elements.map((one) => sizeOf(one)[side])).size > 1).length;
}

/** If the element is a bar or a part of a drawing: the nearest box around it whose size tells nothing of it. */
export function chartAround(element: Element): Element | undefined {
  const drawing = (element as SVGElement).ownerSVGElement;
  if (drawing) return element.closest("text, foreignObject") ? undefined : drawing;
  if (!mayBeBar(element)) return undefined;
  const chain = [element];
  for (let item = element; chain.length <= MAX_DEPTH; ) {
    const holder = parentOf(item);
    if (!holder || holder.matches("body, main")) break;
    if (holder.matches(CELL)) return holder;
    const others = [...holder.children].filter(({ localName }) => localName === item.localName).slice(0, MAX_COMPARED);
    const chains = [chain, ...others.map((other) => likeChainIn(other, chain)).filter((like) => like !== undefined)];
    const levels = chain.map((_, depth) => chains.map((one) => one[depth] as Element));
    if (sidesThatDiffer(levels[0] ?? []) === 1) {
      return chain.find((_, depth) => sidesThatDiffer(levels[depth] ?? []) === 0) ?? holder;
    }
    chain.push(holder);
    item = holder;
  }
  const track = parentOf(element);
  return track?.childElementCount === 1 && !track.matches("body, main") && mayBeBar(track) ? track : undefined;
}

/** The elements at the same positions inside another item, from its bar outwards. */
function likeChainIn(item: Element, chain: Element[]): Element[] | undefined {
  const like = [item];
  for (const step of chain.slice(0, -1).reverse()) {
    const child = like[0]?.children[[...(step.parentElement?.children ?? [])].indexOf(step)];
    if (!child) return undefined;
    like.unshift(child);
  }
  return like[0] && mayBeBar(like[0]) ? like : undefined;
}
