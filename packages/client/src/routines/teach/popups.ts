// A cookie notice or a survey comes up by itself, and will not be there next time. A dialog that a step opened will.
import { closest } from "../../dom/flat-tree.js";
import { dialogAround } from "../../page/actions/targets/rows.js";
import { settle } from "../../page/activity/settle.js";

export interface Popups {
  observe(scope: ParentNode): void;
  /** The dialog or floating box around the element, unless a step has opened it or the person has worked in it. */
  unaskedAround(element: Element): Element | undefined;
  /** The person has entered something here. */
  noteUse(element: Element): void;
  /** Whatever comes up until the page is at rest is the last step's doing. */
  followStep(): Promise<void>;
}

function popupAround(element: Element): Element | undefined {
  return dialogAround(element) ?? closest(element, (at) => getComputedStyle(at).position === "fixed");
}

export function watchPopups(signal: AbortSignal): Popups {
  const opened = new WeakSet<Node>();
  const restyled = new WeakSet<Node>();
  let following = 0;
  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes } of following > 0 ? records : []) {
      for (const node of addedNodes) opened.add(node);
      if (type === "attributes") restyled.add(target);
    }
  });
  signal.addEventListener("abort", () => observer.disconnect());

  return {
    observe: (scope) =>
      observer.observe(scope, {
        subtree: true,
        childList: true,
        attributeFilter: ["open", "hidden", "style", "class"],
      }),
    unaskedAround(element) {
      const popup = popupAround(element);
      // A box that is always in the page is shown by a change to itself, or to the backdrop around it.
      const isOpened = (at: Element): boolean =>
        opened.has(at) || (restyled.has(at) && (at === popup || getComputedStyle(at).position === "fixed"));
      return popup && !closest(popup, isOpened) ? popup : undefined;
    },
    noteUse: (element) => void opened.add(popupAround(element) ?? element),
    async followStep() {
      following++;
      await settle(signal).catch(() => {});
      following--;
    },
  };
}
