// Masks are looked for all over a page, several times for each step. So the page is walked once, and after that only
// what has changed in it.
import { frameOf, isElement, queryScopes, scopeIn } from "../../dom/flat-tree.js";
import { later } from "../activity/clock.js";

/** No observer tells when one of these gets a shadow root or another document, so each is asked every time. */
const MAY_HOLD_SCOPE =
  /-|^(article|aside|blockquote|body|div|footer|h\d|header|main|nav|p|section|span|i?frame|object)$/;
/** What has left the page is held until the index is dropped: after this long, or so many changes. */
const KEPT_MS = 60_000;
const MAX_CHANGES = 5000;

interface Index {
  observer: MutationObserver;
  /** As they were last found. */
  scopes: Set<ParentNode>;
  holders: Set<Element>;
  texts: Map<Text, string>;
  matches: Map<string, Element[]>;
  /** Since the last look: the nodes that have come or have other text, and the elements that have other attributes. */
  unread: Set<Node>;
  altered: Set<Element>;
  changes: number;
}

let kept: Index | undefined;

/** The document, its open shadow roots and its same-origin frames. Call it first: the others look only in these. */
export function pageScopes(): ParentNode[] {
  return [...currentIndex(true).scopes];
}

/** The selector must go by nothing but an element's own tag and attributes. */
export function queryPage(selector: string): Element[] {
  const { matches, scopes } = currentIndex();
  const found = matches.get(selector) ?? queryScopes([...scopes], selector);
  matches.set(selector, found);
  return found.filter((element) => element.matches(selector) && isReachable(element));
}

/** Blank texts are left out. */
export function textsWhere(test: (text: string, node: Text) => boolean): Text[] {
  const found: Text[] = [];
  currentIndex().texts.forEach((text, node) => {
    if (test(text, node) && isReachable(node)) found.push(node);
  });
  return found;
}

function currentIndex(findsScopes = false): Index {
  if (kept) noteChanges(kept.observer.takeRecords());
  kept ??= newIndex();
  const index = kept;
  catchUp(index);
  if (findsScopes || index.scopes.size === 0) findScopes(index);
  // Not every browser tells of the text that its parser adds to a node.
  if ([...index.scopes].some((scope) => (scope as Document).readyState === "loading")) drop();
  return index;
}

function newIndex(): Index {
  later(drop, KEPT_MS);
  return {
    observer: new MutationObserver(noteChanges),
    scopes: new Set(),
    holders: new Set(),
    texts: new Map(),
    matches: new Map(),
    unread: new Set(),
    altered: new Set(),
    changes: 0,
  };
}

function drop(): void {
  kept?.observer.disconnect();
  kept = undefined;
}

function noteChanges(records: MutationRecord[]): void {
  if (!kept) return;
  for (const { type, target, addedNodes } of records) {
    if (type === "attributes") kept.altered.add(target as Element);
    else for (const node of type === "characterData" ? [target] : addedNodes) kept.unread.add(node);
    if (type === "childList") kept.changes++;
  }
  if (kept.changes > MAX_CHANGES) drop();
}

function catchUp(index: Index): void {
  const { unread, altered, matches } = index;
  for (const node of unread) read(node, index);
  const added = [...unread].filter(isElement);
  const changed = [...altered, ...added];
  for (const selector of matches.keys()) {
    const hasNew = changed.some((one) => one.matches(selector)) || added.some((one) => one.querySelector(selector));
    if (hasNew) matches.delete(selector);
  }
  unread.clear();
  altered.clear();
}

function findScopes(index: Index): void {
  const scopes = new Set<ParentNode>();
  function enter(scope: ParentNode): void {
    scopes.add(scope);
    if (index.scopes.has(scope)) return;
    index.observer.observe(scope, { subtree: true, childList: true, attributes: true, characterData: true });
    index.matches.clear();
    read(scope, index);
  }
  enter(document);
  for (const holder of index.holders) {
    const inner = scopeIn(holder);
    if (inner && isReachable(holder)) enter(inner);
  }
  index.scopes = scopes;
}

function read(root: Node, { holders, texts }: Index): void {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node: Node | null = root; node; node = walker.nextNode()) {
    if (isElement(node)) {
      if (MAY_HOLD_SCOPE.test(node.localName)) holders.add(node);
    } else if (node.nodeType === Node.TEXT_NODE) {
      const { data } = node as Text;
      if (data.trim()) texts.set(node as Text, data);
      else texts.delete(node as Text);
    }
  }
}

/** False once it has left the page, or has gone into a closed shadow root. */
function isReachable(node: Node): boolean {
  if (!node.isConnected) return false;
  const root = node.getRootNode();
  if (root === document) return true;
  const holder = root.nodeType === Node.DOCUMENT_NODE ? frameOf(node) : (root as ShadowRoot).host;
  return holder !== undefined && scopeIn(holder) === root && isReachable(holder);
}
