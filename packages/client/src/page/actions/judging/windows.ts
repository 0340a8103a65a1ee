// Other windows and frames. Nothing of the page may go to another origin that way, and the model hears of a new tab.

import { closest } from "../../../dom/flat-tree.js";
import type { View } from "../../activity/requests.js";
import { wrap, wrapMethod } from "../../activity/wrap.js";
import { StepFailure } from "../step-context.js";

export const OTHER_SITE =
  "It would have loaded another site, which was prevented. Ask the person to do this themselves.";
const BLOCKED = "The browser may have blocked the new tab that it opens. Ask the person to do this themselves.";

export interface Windows {
  hasOpenedTab(): boolean;
  refusal(): StepFailure | undefined;
}

/** A field that is called "action" or "target" hides the form's property of that name. */
export function formSetting(name: string, form: Element, button?: Element | null): string | null {
  return button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
}

export function watchWindows(views: View[], scopes: ParentNode[], signal: AbortSignal): Windows {
  const openings: (() => "opened" | "blocked" | undefined)[] = [];
  let refusal: StepFailure | undefined;

  /** Says so if the address is off limits. An empty window is how an app prints. */
  function refuses(address: string | URL, owner: Document): boolean {
    const url = URL.canParse(address, owner.baseURI) ? new URL(address, owner.baseURI) : undefined;
    if (signal.aborted || url?.origin === location.origin || /^(javascript|about):$/.test(url?.protocol ?? ""))
      return false;
    refusal = new StepFailure(OTHER_SITE);
    return true;
  }

  function isNewTab(name: string | null | undefined, owner: Document): boolean {
    const target = name ?? owner.querySelector("base[target]")?.getAttribute("target") ?? "";
    return !/^(|_self|_top|_parent)$/i.test(target) && !views.some((view) => view.name === target);
  }

  /** The browser opens a tab only shortly after a real click, and does not say whether it did. */
  function noteTab(event?: Event): void {
    const outcome = navigator.userActivation?.isActive ? "opened" : "blocked";
    openings.push(() => (event?.defaultPrevented ? undefined : outcome));
  }

  function onSubmit(event: Event): void {
    const { target, submitter } = event as SubmitEvent;
    const form = target as HTMLFormElement;
    const owner = form.ownerDocument;
    function check(): void {
      if (!event.defaultPrevented && refuses(formSetting("action", form, submitter) || location.href, owner))
        event.preventDefault();
    }
    // The app's own handlers come first, since they may send the form by themselves, or change where it goes.
    const isElsewhere = owner !== document || Boolean(formSetting("target", form, submitter));
    for (const at of isElsewhere ? [form, form.getRootNode()] : [form.getRootNode()]) {
      at.addEventListener("submit", check, { once: true, signal });
    }
    if (isNewTab(formSetting("target", form, submitter), owner)) noteTab(event);
  }

  function onClick(event: Event): void {
    const link = closest(event.composedPath()[0] as Node, "a[href]:not([download]), area[href]");
    if (event.isTrusted || !link || !isNewTab(link.getAttribute("target"), link.ownerDocument)) return;
    if (refuses(link.getAttribute("href") || location.href, link.ownerDocument)) event.preventDefault();
    else noteTab(event);
  }

  for (const scope of scopes) scope.addEventListener("submit", onSubmit, { capture: true, signal });
  for (const view of views) {
    view.addEventListener("click", onClick, { capture: true, signal });
    wrap(view as Window, "open", signal, (original) => (url = "", ...rest) => {
      if (refuses(url, view.document)) return null;
      const mayOpen = navigator.userActivation?.isActive;
      const opened = original.call(view, url, ...rest);
      // With `noopener` there is no window to give.
      const isOpen = opened !== null || (mayOpen && /noopener|noreferrer/.test(rest[1] ?? ""));
      if (isNewTab(rest[0] || "_blank", view.document)) openings.push(() => (isOpen ? "opened" : "blocked"));
      return opened;
    });
    wrapMethod(view.HTMLFormElement.prototype, "submit", signal, function (original) {
      if (refuses(formSetting("action", this) || location.href, view.document)) return;
      if (isNewTab(formSetting("target", this), view.document)) noteTab();
      original.call(this);
    });
    wrapMethod(view.HTMLAnchorElement.prototype, "click", signal, function (original) {
      // The click on a link that is not in the page never reaches the window.
      if (!this.isConnected) this.addEventListener("click", onClick, { once: true, signal });
      original.call(this);
    });
    if (view === window) continue;
    view.navigation?.addEventListener(
      "navigate",
      (event) => {
        const { url, sameDocument } = event.destination;
        if (!sameDocument && refuses(url, view.document)) event.preventDefault();
      },
      { signal },
    );
  }

  const has = (outcome: string): boolean => openings.some((opening) => opening() === outcome);
  return {
    hasOpenedTab: () => has("opened"),
    refusal: () => refusal ?? (has("blocked") ? new StepFailure(BLOCKED, [], "doubtful") : undefined),
  };
}
