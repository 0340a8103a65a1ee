// What the person has used during a walk-through, also while no ring was up: a quick person is ahead of the model.
import type { Copilot } from "../../copilot/api.js";
import { documentIn } from "../../dom/flat-tree.js";

export const TYPED_IN = ":read-write:not([type=range], [type=color])";

interface Use {
  kind: "press" | "value";
  /** The element that was used and all around it, as they were then. It may have left the page since. */
  path: EventTarget[];
}

export interface RecentUses {
  /** Whether the person has pressed the element, or given it a value. */
  has(element: Element, kind: Use["kind"]): boolean;
  /** A use counts for one step only, since the next may be the same "Next" button. */
  forget(element: Element): void;
  /** A press that came too early, such as on Save before a field was filled, has to be made again. */
  forgetPresses(): void;
}

const records = new WeakMap<Copilot["store"], RecentUses>();

/** The record of the running turn. It begins with the first call, and ends with the turn. */
export function recentUses(store: Copilot["store"]): RecentUses {
  const known = records.get(store);
  if (known) return known;
  const watching = new AbortController();
  const record = watchUses(watching.signal);
  records.set(store, record);
  const unsubscribe = store.subscribe(({ status, threadId }, before) => {
    if (status === "running" && threadId === before.threadId) return;
    unsubscribe();
    watching.abort();
    records.delete(store);
  });
  return record;
}

export function isUsedByKey(target: Element, key: string): boolean {
  if (target.matches(TYPED_IN)) return key === "Enter" && target.localName === "input";
  return target.localName !== "select" && (key === "Enter" || key === " ");
}

function watchUses(signal: AbortSignal): RecentUses {
  let uses: Use[] = [];
  let pressed: EventTarget[] = [];

  function note(kind: Use["kind"], path: EventTarget[]): void {
    if (path.some((part) => (part as Element).matches?.(":disabled, [aria-disabled=true]"))) return;
    uses = [...uses.filter((use) => use.kind !== kind || use.path[0] !== path[0]), { kind, path }];
  }

  function listen<Type extends keyof DocumentEventMap>(
    type: Type,
    handle: (path: EventTarget[], event: DocumentEventMap[Type]) => void,
  ): void {
    const framed = [...document.querySelectorAll("iframe")].flatMap((frame) => documentIn(frame) ?? []);
    for (const owner of [document, ...framed]) {
      owner.addEventListener(type, (event) => event.isTrusted && handle(event.composedPath(), event), {
        capture: true,
        signal,
      });
    }
  }

  listen("pointerdown", (path, { button }) => (pressed = button === 0 ? path : []));
  // A menu that opens on the press covers its button, so no click follows.
  listen("pointerup", () => note("press", pressed));
  listen("click", (path) => note("press", path));
  listen("dragend", (path) => note("press", path));
  listen("keydown", (path, { key }) => isUsedByKey(path[0] as Element, key) && note("press", path));
  listen("input", (path) => note("value", path));

  const isOf = (element: Element, { path }: Use): boolean =>
    [element, (element as HTMLLabelElement).control, ...((element as HTMLInputElement).labels ?? [])].some(
      (part) => part && path.includes(part),
    );
  return {
    has: (element, kind) => uses.some((use) => use.kind === kind && isOf(element, use)),
    forget(element) {
      uses = uses.filter((use) => !isOf(element, use));
    },
    forgetPresses() {
      uses = uses.filter(({ kind }) => kind !== "press");
    },
  };
}
