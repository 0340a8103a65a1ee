// What a step has the browser itself fetch: the code of a route that loads on demand, or a frame's next page.
import { isElement } from "../../dom/flat-tree.js";
import { isOfNoInterest } from "./background-requests.js";
import type { Trail } from "./cause.js";
import { describeRequest, type View } from "./requests.js";

const CODE =
  "script[src]:not([type]), script[src][type*=javascript], script[src][type=module], link[rel=modulepreload]";

export interface Loads {
  isUnderWay(): boolean;
  onChanges(records: MutationRecord[]): void;
  giveUp(): void;
}

export function followLoads(views: View[], trail: Trail): Loads {
  const loading = new Set<Element>();

  function awaitLoad(element: Element): void {
    loading.add(element);
    // Captured, so that it is heard before the app goes on.
    const options = { capture: true, signal: trail.signal };
    for (const type of ["load", "error"])
      element.addEventListener(type, () => loading.delete(element) && trail.wake(), options);
  }

  for (const view of views) {
    const frame = view !== window && view.frameElement;
    if (frame) view.addEventListener("beforeunload", () => awaitLoad(frame), { signal: trail.signal });
  }

  return {
    isUnderWay: () => [...loading].some(({ isConnected }) => isConnected),
    onChanges(records) {
      for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
        // A bundler puts its scripts in the head. One that comes with markup for the body never loads.
        if (!isElement(node) || node.parentNode !== node.ownerDocument.head || !node.matches(CODE)) continue;
        const address = node.getAttribute("src") ?? node.getAttribute("href") ?? "";
        if (!isOfNoInterest(describeRequest("GET", address))) awaitLoad(node);
      }
    },
    giveUp: () => loading.clear(),
  };
}
