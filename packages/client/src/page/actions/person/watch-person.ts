// While steps move the focus about the page, the keyboard stays the person's.

import { isOwnUi, scopesIn } from "../../../dom/flat-tree.js";
import { causeNow } from "../../activity/cause.js";
import { focusedIn } from "../input/events.js";

const MODIFIER = /^(Shift|Control|Alt|Meta|CapsLock)$/;
/** A pause this long means that the person has stopped typing. */
const TYPING_MS = 800;

/** They pressed Escape, or clicked or typed in the page. */
export type Interruption = "escape" | "use";

export interface Person {
  /** While they are asked something, they may look around the page, and their keys go where they always do. */
  setAsked(isAsked: boolean): void;
  isTyping(): boolean;
  /** Takes in the frames that have come since. */
  watchFrames(scopes: ParentNode[]): void;
  /** Puts the focus back in the chat, if that is where they had it. */
  returnFocus(): void;
}

export function watchPerson(onInterrupt: (how: Interruption, isAsked: boolean) => void, signal: AbortSignal): Person {
  const inChat = (): HTMLElement | undefined => {
    const focused = focusedIn(document);
    return focused && isOwnUi(focused) ? (focused as HTMLElement) : undefined;
  };
  /** Where the person left the focus. */
  let home = inChat();
  let theirs = focusedIn(document);
  let isAsked = false;
  let typedAt = -Infinity;

  const isForChat = (event: Event): boolean =>
    event.composedPath().some((at) => (at as Node).nodeType && isOwnUi(at as Node));
  const homeBox = (): HTMLTextAreaElement | undefined =>
    home?.isConnected && home.matches("textarea") ? (home as HTMLTextAreaElement) : undefined;

  function swallow(event: Event): void {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** Without moving the focus, which would close a list that a step has opened. */
  function write(box: HTMLTextAreaElement, text: string, erases = false): void {
    const { selectionStart: start, selectionEnd: end, value } = box;
    const erased = erases && start === end ? ([...value.slice(0, start)].at(-1)?.length ?? 0) : 0;
    box.setRangeText(text, start - erased, end, "end");
    box.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true }));
  }

  function returnFocus(): void {
    if (home?.isConnected && !inChat()) home.focus({ preventScroll: true });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey } = event;
    if (MODIFIER.test(key)) return;
    if (key === "Escape" && !isAsked && !event.isComposing) {
      swallow(event);
      onInterrupt("escape", isAsked);
      return;
    }
    if (isForChat(event) || (!isAsked && home?.isConnected)) typedAt = performance.now();
    if (isForChat(event)) return;
    if (isAsked || !home?.isConnected) {
      // The key was meant for where they had the focus, not for where a step has put it.
      if (!isAsked && focusedIn(document) !== theirs) swallow(event);
      onInterrupt("use", isAsked);
      return;
    }
    const box = homeBox();
    if (box && !ctrlKey && !metaKey && ([...key].length === 1 || key === "Backspace")) {
      swallow(event);
      write(box, key === "Backspace" ? "" : key, key === "Backspace");
      return;
    }
    // The browser gives the rest of the key to whatever has the focus by then.
    event.stopImmediatePropagation();
    returnFocus();
    if (!home.dispatchEvent(new KeyboardEvent("keydown", event)) || !inChat()) event.preventDefault();
  }

  /** Dictation and a phone's keyboard write without a key. */
  function onBeforeInput(event: InputEvent): void {
    const box = homeBox();
    if (isAsked || !box || isForChat(event) || causeNow() === "step") return;
    swallow(event);
    typedAt = performance.now();
    if (event.cancelable) write(box, event.data ?? "", event.inputType.startsWith("delete"));
    else returnFocus();
  }

  function onPointerDown(event: Event): void {
    if (isForChat(event)) return;
    home = undefined;
    onInterrupt("use", isAsked);
  }

  function onFocus(): void {
    home = inChat() ?? home;
  }

  const watched = new WeakSet<Document>();
  function watchFrames(scopes: ParentNode[]): void {
    for (const scope of scopes as Document[]) {
      const view = scope.defaultView;
      if (!view || watched.has(scope)) continue;
      watched.add(scope);
      const listen = <Type extends keyof WindowEventMap>(
        type: Type,
        handle: (event: WindowEventMap[Type]) => void,
      ): void => view.addEventListener(type, (event) => event.isTrusted && handle(event), { capture: true, signal });
      listen("keydown", onKeyDown);
      listen("keyup", (event) => !isAsked && !isForChat(event) && event.stopImmediatePropagation());
      listen("beforeinput", onBeforeInput);
      listen("pointerdown", onPointerDown);
      listen("focusin", onFocus);
    }
  }
  watchFrames(scopesIn(document));

  return {
    watchFrames,
    returnFocus,
    isTyping: () => performance.now() - typedAt < TYPING_MS,
    setAsked(next) {
      if (next) returnFocus();
      isAsked = next;
      theirs = focusedIn(document);
      typedAt = -Infinity;
      onFocus();
    },
  };
}
