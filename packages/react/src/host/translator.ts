// A page translator swaps each text node for a <font> element. React still holds the text node: what it writes there
// is never seen, and removing it, or inserting before it, throws. So the original goes back just before React needs it.

const standIns = new WeakMap<Node, Element>();
const paired = new WeakSet<Node>();

function putBack(text: Node | null): void {
  if (!text || text.parentNode) return;
  standIns.get(text)?.replaceWith(text);
  standIns.delete(text);
}

/** Only this element of ours is changed, never the prototype that the host's elements share. */
function forgive(parent: Node): void {
  parent.removeChild = <Child extends Node>(child: Child): Child => {
    putBack(child);
    return Node.prototype.removeChild.call(parent, child) as Child;
  };
  parent.insertBefore = <Child extends Node>(child: Child, next: Node | null): Child => {
    putBack(child);
    putBack(next);
    return Node.prototype.insertBefore.call(parent, child, next) as Child;
  };
}

/** Lets a translator work on the element while React goes on updating it. */
export function surviveTranslation(root: Element): () => void {
  const observer = new MutationObserver((records) => {
    for (const record of records) {
      if (record.type === "characterData") putBack(record.target);
      for (const removed of record.removedNodes) pair(removed, record);
    }
  });

  function pair(text: Node, { target, addedNodes, previousSibling, nextSibling }: MutationRecord): void {
    if (text.nodeType !== Node.TEXT_NODE || text.parentNode) return;
    const near = [...addedNodes, previousSibling, nextSibling];
    const font = near.find((node) => node?.nodeName === "FONT" && !paired.has(node));
    if (!font) return;
    paired.add(font);
    standIns.set(text, font as Element);
    forgive(target);
    observer.observe(text, { characterData: true });
  }

  observer.observe(root, { childList: true, subtree: true });
  return () => observer.disconnect();
}
