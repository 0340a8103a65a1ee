// The page as it is drawn: through open shadow roots, slots and same-origin frames.
// Nodes of a frame belong to another realm, so nothing in this folder tests them with `instanceof`.

/** Marks Sightline's own elements, which are left out of everything the model is given. */
export const OWN_UI = "[data-sightline]";

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

/** The document inside a frame or object, unless it has another origin. */
export function documentIn(element: Element): Document | undefined {
  return (element as HTMLIFrameElement).contentDocument ?? undefined;
}

/** The open shadow root or the same-origin document that the element holds. */
export function scopeIn(element: Element): ParentNode | undefined {
  return element.shadowRoot ?? documentIn(element);
}

/** The frame of this page that holds the node. */
export function frameOf(node: Node): Element | undefined {
  const owner = node.ownerDocument;
  return owner === document ? undefined : (owner?.defaultView?.frameElement ?? undefined);
}

export function parentOf(node: Node): Element | undefined {
  return (
    (node as Element).assignedSlot ??
    node.parentElement ??
    (node.parentNode as ShadowRoot | null)?.host ??
    frameOf(node)
  );
}

export function childrenOf(element: Element): Node[] {
  const slotted = (element as HTMLSlotElement).assignedNodes?.();
  if (slotted?.length) return slotted;
  const parent = documentIn(element) ?? element.shadowRoot ?? element;
  const children: Node[] = [];
  // Following siblings is several times as fast as iterating over `childNodes`.
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The nearest element that matches the selector or passes the test, from the node itself outwards. */
export function closest(node: Node, test: string | ((element: Element) => boolean)): Element | undefined {
  let element = isElement(node) ? node : parentOf(node);
  while (element && !(typeof test === "string" ? element.matches(test) : test(element))) element = parentOf(element);
  return element;
}

export function isInside(node: Node, ancestor: Element): boolean {
  return closest(node, (element) => element === ancestor) !== undefined;
}

export function isOwnUi(node: Node): boolean {
  return closest(node, OWN_UI) !== undefined;
}

/** The root, and every open shadow root and same-origin document beneath it. */
export function scopesIn(root: ParentNode): ParentNode[] {
  const scopes = [root];
  const enter = (element: Element): void => {
    const inner = scopeIn(element);
    if (inner) scopes.push(inner);
  };
  if (isElement(root)) enter(root);
  for (const scope of scopes) {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_ELEMENT);
    for (let at = walker.nextNode(); at; at = walker.nextNode()) enter(at as Element);
  }
  return scopes;
}

export function queryScopes(scopes: ParentNode[], selector: string): Element[] {
  return scopes.flatMap((scope) => [...scope.querySelectorAll(selector)]);
}
