// Whether the app did anything about an event.
import { isElement, isInside, isOwnUi, scopesIn } from "../../dom/flat-tree.js";
import { quote } from "../../outline/describe-element.js";
import type { SharedLine } from "../../privacy/page-access.js";
import { letPageReact, type StepContext, StepFailure, waitFor } from "../step-context.js";
import { sight } from "../targets.js";

const REACTION_MS = 1500;
const IDLE_MS = 3000;
const SIGNS = ["input", "change", "submit", "reset", "toggle", "close", "copy", "play", "pause", "scroll"];
/** A widget sets these for any pointer or focus, whether or not the app takes the press. */
const POINTER_STATE = /^data-.*(focus|hover|press|active|highlight)/;

export interface Reaction {
  /** Call just before the event. What moves by itself until then, such as a clock, is not taken for an answer. */
  begin(): void;
  /** Resolves with whether the page answered. Throws if a form refused to be sent. */
  end(isAlsoAnswer?: () => boolean): Promise<boolean>;
}

export function watchReaction(target: Element, context: StepContext, stop: AbortSignal): Reaction {
  const restless = new WeakSet<Node>();
  const invalid: HTMLInputElement[] = [];
  let beganAt: number | undefined;
  let hasReacted = false;

  function note(records: MutationRecord[]): void {
    for (const record of records) {
      if (beganAt === undefined) {
        // Our own pointer has just changed the target and what holds it.
        const isOurDoing = isInside(record.target, target) || (record.type === "attributes" && isAround(record.target));
        if (!isOurDoing && !record.target.contains(target)) restless.add(record.target);
      } else hasReacted ||= !restless.has(record.target) && isAnswer(record, target);
    }
  }
  const isAround = (node: Node): boolean => isElement(node) && isInside(target, node);

  const mutations = new MutationObserver(note);
  const requests = new PerformanceObserver((list) => {
    hasReacted ||= list.getEntries().some(({ startTime }) => startTime >= (beganAt ?? Infinity));
  });
  requests.observe({ type: "resource" });
  const listening = { capture: true, signal: stop };
  function onSign({ target: source }: Event): void {
    hasReacted ||= beganAt !== undefined && !((source as Node).nodeType && isOwnUi(source as Node));
  }
  for (const scope of scopesIn(document)) {
    mutations.observe(scope, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
      attributeOldValue: true,
    });
    for (const type of SIGNS) scope.addEventListener(type, onSign, listening);
    scope.addEventListener("invalid", (event) => invalid.push(event.target as HTMLInputElement), listening);
  }
  for (const view of new Set([window, target.ownerDocument.defaultView])) {
    view?.navigation?.addEventListener("navigate", onSign, listening);
  }
  stop.addEventListener("abort", () => {
    mutations.disconnect();
    requests.disconnect();
  });

  return {
    begin() {
      note(mutations.takeRecords());
      beganAt = performance.now();
    },
    async end(isAlsoAnswer = () => false) {
      const answered = await waitFor(
        () => hasReacted || invalid.length > 0 || isAlsoAnswer(),
        context.signal,
        REACTION_MS,
      );
      if (invalid.length > 0) {
        throw new StepFailure("The form was not sent, because it has invalid fields.", complaintsOf(invalid, context));
      }
      await untilIdle();
      await letPageReact(context.signal);
      return Boolean(answered);
    },
  };
}

/** React works out a new route in slices, and the page shows nothing of that until the last one. */
function untilIdle(): Promise<unknown> {
  if (!window.requestIdleCallback) return Promise.resolve();
  return new Promise((resume) => requestIdleCallback(resume, { timeout: IDLE_MS }));
}

function isAnswer(record: MutationRecord, target: Element): boolean {
  const { type, attributeName, oldValue, addedNodes, removedNodes } = record;
  const changed = record.target as Element;
  if (isOwnUi(changed)) return false;
  if (type === "attributes") {
    const name = attributeName ?? "";
    const lasting = (value: string | null): string | null =>
      name === "class"
        ? (value ?? "")
            .split(" ")
            .filter((one) => !/focus|hover/i.test(one))
            .join(" ")
        : value;
    return (
      lasting(changed.getAttribute(name)) !== lasting(oldValue) &&
      !POINTER_STATE.test(name) &&
      !isRipple(changed, target)
    );
  }
  if (type === "characterData") return true;
  return [...addedNodes, ...removedNodes].some(
    (node) => !isOwnUi(node) && !(isInside(changed, target) && isEmptyBox(node)) && node.nodeName !== "STYLE",
  );
}

function isRipple(element: Element, target: Element): boolean {
  return element !== target && isInside(element, target) && isEmptyBox(element);
}

function isEmptyBox(node: Node): boolean {
  return isElement(node) && node.matches("span, div") && !node.textContent && !node.querySelector(":not(span, div)");
}

/** The browser shows these in a bubble of its own, which is not in the outline. */
function complaintsOf(fields: HTMLInputElement[], { findMasks }: StepContext): SharedLine[] {
  const masks = findMasks();
  return [...new Set(fields)].map((field) => {
    // The browser's message can quote the value.
    if (masks.hides(field)) return { text: "Invalid: a masked field" };
    const { name } = sight(field, masks);
    const shown = `${name}: ${field.validationMessage}`;
    return { text: `Invalid: ${quote(shown)}`, shown, nodes: [field] };
  });
}
