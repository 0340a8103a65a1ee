// Goes through what the outline would list, a part at a time, so that no page is too large for it.

import { childrenOf, isElement, OWN_UI } from "../../../dom/flat-tree.js";
import { nextTask, SLICE_MS } from "../../activity/clock.js";
import { labelsOf } from "../../dom/labels.js";
import { flatten, identify } from "../../outline/describe-element.js";
import { type UsableElement, usableElements } from "../../outline/outline.js";
import { CELL, isControl, roleOf } from "../../outline/roles.js";
import type { Masks } from "../../privacy/masks.js";
import { plainName } from "./names.js";

/** So many elements are read in a few milliseconds. */
const MAX_PART = 120;

export interface Search {
  masks: Masks;
  signal: AbortSignal;
  within?: Element;
  /** Skips the parts whose markup lacks this name. That is much quicker, and misses names that are only guessed. */
  mentioning?: string;
}

/** The element and all that is in it, or nothing if that is too much to read at once. */
function nodesOfPart(root: Element): Node[] | undefined {
  const nodes: Node[] = [root];
  let elements = 0;
  for (const node of nodes) {
    if (!isElement(node) || node.matches(`${OWN_UI}, select, script, style, head`)) continue;
    if (++elements + node.childElementCount > MAX_PART) return undefined;
    nodes.push(...childrenOf(node));
  }
  return nodes;
}

/** All that a name in the part can be made of, without spaces. Texts come first, since a word may span several. */
function markupOf(nodes: Node[]): string {
  const words = [nodes[0]?.textContent];
  for (const node of nodes) {
    if (!isElement(node)) words.push(node.nodeValue);
    else {
      const ids = node.getAttribute("aria-labelledby")?.split(" ") ?? [];
      const named = ids.map((id) => (node.getRootNode() as Document).getElementById(id));
      const labels = "labels" in node ? labelsOf(node) : [];
      words.push(...[...named, ...labels].map((label) => label?.textContent));
      for (const name of node.getAttributeNames()) words.push(node.getAttribute(name));
    }
  }
  return plainName(words.join("")).replaceAll(" ", "");
}

/** What a large element is listed as by itself. One that is named by its content is too long to be meant. */
function listedAlone(element: Element, masks: Masks): UsableElement[] {
  const role = roleOf(element);
  const isNamed = role !== "" && !CELL.test(role) && !/^(row|heading)$/.test(role);
  const mayBeLong = isControl(role) && element.textContent.length > 1000;
  const own = isNamed && !mayBeLong ? [{ element, ...identify(element, masks, role), isControl: isControl(role) }] : [];
  const texts = childrenOf(element).filter((node) => node.nodeType === Node.TEXT_NODE && !masks.hides(node));
  const name = flatten(texts.map(({ nodeValue }) => nodeValue).join(" "));
  return name ? [...own, { element, role: "text", name, isControl: false }] : own;
}

export async function* searchPage({ masks, signal, within, mentioning }: Search): AsyncGenerator<UsableElement> {
  const words = plainName(mentioning ?? "").split(/[ |]/);
  const word = words.reduce((longest, one) => (one.length > longest.length ? one : longest));
  const pending = [within ?? document.documentElement];

  function read(element: Element): UsableElement[] {
    const nodes = nodesOfPart(element);
    if (nodes)
      return !word || markupOf(nodes).includes(word) ? usableElements(masks, { fullPage: true, within: element }) : [];
    if (masks.hides(element) || !(element.checkVisibility() || getComputedStyle(element).display === "contents"))
      return [];
    for (const child of childrenOf(element).reverse()) if (isElement(child)) pending.push(child);
    return listedAlone(element, masks);
  }

  while (pending.length > 0) {
    await nextTask();
    signal.throwIfAborted();
    // In one go, since the outline remembers what it has worked out only until the running script ends.
    const found: UsableElement[] = [];
    const until = performance.now() + SLICE_MS;
    while (pending.length > 0 && performance.now() < until) found.push(...read(pending.pop() as Element));
    yield* found;
  }
}
