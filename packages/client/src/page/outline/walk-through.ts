import { untilAborted } from "#core/abort";
import { CopilotError } from "#core/errors";
import type { Copilot } from "../../copilot/api.js";
import { closest, isElement, isInside, isOwnUi } from "../../dom/flat-tree.js";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { pause } from "../activity/clock.js";
import type { SharingOptions } from "../privacy/share.js";
import { bringIntoView, clearHighlight, keepChatAside, showRing } from "./highlight.js";
import { isUsedByKey, type RecentUses, recentUses, TYPED_IN } from "./recent-uses.js";
import { elementFor, isOnPage, lastElementFor, wasIssued } from "./references.js";
import { isControl, roleOf } from "./roles.js";
import { shareChanges } from "./share-page.js";
import { isOffered } from "./signs.js";

/** A pause this long means that the person has finished typing. */
const TYPING_PAUSE_MS = 2500;
const GIVE_UP_MS = 5 * 60_000;
/** How long the chat stays aside for a next step, before it shows what the model is doing instead. */
const NEXT_STEP_MS = 6000;
const CHECK_MS = 250;
/** How long a page that has begun to unload is given to go. The person may have chosen to stay. */
const UNLOAD_MS = 10_000;

const OUTCOMES = {
  used: "The person used the element.",
  ahead: "The person had already used the element, and may be further on. Go on from where they are now.",
  strayed: "The person used something else instead. Go on only if that leads the same way.",
  vanished: "The element left the page before the person used it.",
  gone: "The element is no longer on the page. The person may have gone ahead: go on from where they are now.",
  left: "The person left the walk-through. Point at nothing more unless they ask.",
  wrote: "The person wrote a message instead. End your reply now, so that you get it.",
  idle: "The person has not used the element for five minutes. End your reply.",
};
export type Outcome = keyof typeof OUTCOMES;

export interface Guidance {
  reference: string;
  caption: string | undefined;
  /** A message sent during a reply waits for it to end, so it must end the waiting. */
  store: Copilot["store"];
}

/** One step of a walk-through: rings the element, waits for the person, and tells the model what came of it. */
export async function guideTo(
  guidance: Guidance,
  context: ClientToolContext,
  options: SharingOptions,
): Promise<string> {
  const { signal, saveProgress } = context;
  const { reference, store } = guidance;
  // A reference that this page never gave out is the model's mistake, and not the person's doing.
  const element = wasIssued(reference) ? lastElementFor(reference) : elementFor(reference);
  const uses = recentUses(store);
  const step = new AbortController();
  let isUnloading = false;
  // Safari on a phone has no `beforeunload`. A router may take the navigation over, and then the page stays.
  const untilDone = { signal: step.signal };
  window.navigation?.addEventListener("navigate", (event) => (isUnloading = loadsPage(event)), untilDone);
  for (const type of ["currententrychange", "navigateerror"]) {
    window.navigation?.addEventListener(type, () => (isUnloading = false), untilDone);
  }
  addEventListener("beforeunload", () => (isUnloading = true), untilDone);
  // Saved as the press begins, because a link may take the page away as soon as it ends.
  function beforeUse(): void {
    const text = `${OUTCOMES.used} Another page has loaded: call read_page to see it.`;
    void saveProgress({ text, continuesAfterLoad: true });
  }
  try {
    await saveProgress({ text: "The element was highlighted, and the person had not used it yet." });
    const outcome = await untilAborted(
      () =>
        new Promise<Outcome>((resolve) => {
          if (element && isAlreadyUsed(element, uses)) return resolve("ahead");
          if (!element || !isOnPage(element)) return resolve("gone");
          uses.forgetPresses();
          const isBegun = uses.has(element, "value");
          watchPerson({ ...guidance, element, isBegun }, { beforeUse, resolve }, step.signal);
        }),
      signal,
    );
    if (outcome === "left" || outcome === "wrote" || outcome === "idle") return OUTCOMES[outcome];

    await pause(CHECK_MS, signal);
    if (isUnloading) await pause(UNLOAD_MS, signal);
    // A reload from here on, such as while the person is asked to share, is not this step's doing.
    await saveProgress({ text: OUTCOMES[outcome] });
    return `${OUTCOMES[outcome]}\n${await shareChanges(context, options).catch(refusalText)}`;
  } finally {
    step.abort();
    if (element) uses.forget(element);
  }
}

function loadsPage({ destination, downloadRequest }: NavigateEvent): boolean {
  return !destination.sameDocument && downloadRequest === null;
}

/** Someone who is still typing in a field, or choosing from its list, is given the ring and the time to finish. */
function isAlreadyUsed(element: Element, uses: RecentUses): boolean {
  const isBusy = opensList(element)
    ? element.getAttribute("aria-expanded") === "true"
    : element.matches(":focus-within") && (element.matches(TYPED_IN) || element.querySelector(TYPED_IN) !== null);
  if (isBusy && isOnPage(element)) return false;
  return uses.has(element, "value") || (uses.has(element, "press") && (opensList(element) || !needsValue(element)));
}

/** A field is used once it has a value. Anything else, once it is pressed. */
function needsValue(element: Element): boolean {
  return element.matches(`${TYPED_IN}, select, [type=file]`) || element.querySelector(TYPED_IN) !== null;
}

/** Choosing from a list is one step, which ends when the list closes again. */
function opensList(element: Element): boolean {
  return element.hasAttribute("aria-expanded") && roleOf(element) === "combobox";
}

function refusalText(error: unknown): string {
  if (error instanceof CopilotError && error.code === "denied") return `What changed is unknown. ${error.message}`;
  throw error;
}

/** Rings the element until the person has used it, or something else. */
export function watchPerson(
  { element, caption, store, isBegun }: Omit<Guidance, "reference"> & { element: Element; isBegun: boolean },
  { beforeUse, resolve }: { beforeUse: () => void; resolve: (outcome: Outcome) => void },
  stop: AbortSignal,
): void {
  const watching = new AbortController();
  const { signal } = watching;
  function finish(outcome: Outcome): void {
    if (signal.aborted) return;
    const staysAside = outcome === "used" && ring.isChatAside();
    resolve(outcome);
    watching.abort();
    if (staysAside) awaitNextStep(store);
  }

  clearHighlight();
  bringIntoView(element);
  const ring = showRing(element, { caption, onStop: () => finish("left") });
  const labels = [...((element as HTMLInputElement).labels ?? [])];
  const isTarget = (node: Node): boolean => [element, ...labels].some((part) => isInside(node, part));
  const takesValue = needsValue(element);
  const isList = opensList(element);
  let wasOpened = false;
  let pressed: Outcome | undefined;
  let hasTyped = false;
  let typingPause: ReturnType<typeof setTimeout> | undefined;

  function listen<Type extends keyof WindowEventMap>(
    type: Type,
    handle: (target: Node, event: WindowEventMap[Type]) => void,
  ): void {
    for (const view of new Set([window, element.ownerDocument.defaultView])) {
      view?.addEventListener(type, (event) => handle(event.composedPath()[0] as Node, event), {
        capture: true,
        signal,
      });
    }
  }

  function isChoosing(): boolean {
    const isOpen = isList && element.getAttribute("aria-expanded") === "true";
    wasOpened ||= isOpen;
    return isOpen;
  }

  function noteTyping(): void {
    hasTyped = true;
    clearTimeout(typingPause);
    typingPause = setTimeout(() => isChoosing() || finish("used"), TYPING_PAUSE_MS);
  }

  function check(): void {
    if (!isOnPage(element)) finish(pressed ?? (hasTyped || wasOpened ? "used" : "vanished"));
    else if (!isChoosing() && wasOpened) finish("used");
  }

  function outcomeOfPress(target: Node): Outcome | undefined {
    if (!target.nodeType || isOwnUi(target) || isChoosing() || (isList && isTarget(target))) return undefined;
    if (wasOpened) return "used";
    if (isTarget(target)) return takesValue && !closest(target, isButton) ? undefined : "used";
    if (hasTyped) return "used";
    return closest(target, isOtherControl) ? "strayed" : undefined;
  }

  listen("pointerdown", (target) => {
    pressed = outcomeOfPress(target);
    if (pressed === "used") beforeUse();
  });
  // A menu that opens on the press covers its button, so no click follows. A touch that scrolls is cancelled instead.
  listen("pointerup", (_, { pointerType }) => {
    const outcome = pressed;
    // The chat must stay aside until a tap has become a click, or it would take that click itself.
    if (outcome) setTimeout(() => finish(outcome), pointerType === "mouse" ? 0 : 400);
  });
  listen("pointercancel", () => (pressed = undefined));
  listen("dragend", (target) => isTarget(target) && finish("used"));
  listen("click", (target) => {
    const outcome = pressed ?? outcomeOfPress(target);
    if (outcome === "used" && !pressed) beforeUse();
    if (outcome) finish(outcome);
  });
  listen("input", (target) => isTarget(target) && noteTyping());
  listen("change", (target) => {
    if (!isTarget(target) || (isElement(target) && target.matches(TYPED_IN))) return;
    beforeUse();
    finish("used");
  });
  listen("focusout", (target, { relatedTarget }) => {
    if (hasTyped && isTarget(target) && !(relatedTarget && isTarget(relatedTarget as Node))) finish("used");
  });
  listen("keydown", (target, event) => {
    if (isChoosing()) return;
    if (event.key === "Escape") {
      // This Escape is for the walk-through. The chat and the page's dialog stay open.
      event.stopPropagation();
      event.preventDefault();
      finish("left");
    } else if (isTarget(target) && !isList && !event.isComposing && isUsedByKey(target as Element, event.key)) {
      beforeUse();
      finish("used");
    }
  });

  if (isBegun) noteTyping();
  const checking = setInterval(check, CHECK_MS);
  const patience = setTimeout(() => finish("idle"), GIVE_UP_MS);
  const stopListening = store.subscribe(({ queue }, before) => queue.length > before.queue.length && finish("wrote"));
  stop.addEventListener("abort", () => watching.abort(), { signal });
  signal.addEventListener("abort", () => {
    clearInterval(checking);
    clearTimeout(patience);
    clearTimeout(typingPause);
    stopListening();
    ring.remove();
  });
}

function awaitNextStep(store: Guidance["store"]): void {
  const bringChatBack = keepChatAside();
  const timer = setTimeout(end, NEXT_STEP_MS);
  const unsubscribe = store.subscribe(({ status }) => status === "running" || end());
  function end(): void {
    clearTimeout(timer);
    unsubscribe();
    bringChatBack();
  }
}

/** A mere click handler may span the whole page, where a click means nothing. */
function isOtherControl(element: Element): boolean {
  const role = roleOf(element);
  return role === "clickable" ? isOffered(element) : isControl(role);
}

function isButton(element: Element): boolean {
  return element.matches("button, [role=button], [type=submit]");
}
