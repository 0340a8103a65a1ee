import type { AssistantMessage, AssistantPart, ByProduct } from "#core/messages";
import { withByProduct } from "#core/thread/by-products";
import { fromWireStep } from "#core/wire/from-wire";
import type { StepExtras } from "#core/wire/schemas";
import { toWireStep } from "#core/wire/to-wire";

/** Twenty updates a second read as smooth, for far less work than one a frame. */
export const COMMIT_MS = 50;

/** Builds one assistant message from deltas. It enters the chat with its first content. */
export interface StepWriter {
  message(): AssistantMessage;
  append(type: "text" | "reasoning", delta: string): void;
  addByProduct(product: ByProduct): void;
  startCall(toolCallId: string, toolName: string): void;
  appendArguments(toolCallId: string, delta: string): void;
  endCall(toolCallId: string, finalArguments?: string): void;
  /** Ends the step as our Runtime describes it. */
  describe(extras: StepExtras): void;
  /** Ends it here. Unless it was stopped, it broke off and stays unfinished. */
  close(reason?: "stopped"): void;
}

/** `keep` is given the step as it grows, "soon", and once more when it has ended. */
export function startStep(
  start: Pick<AssistantMessage, "id" | "parentId" | "createdAt" | "context" | "summary" | "leftOut">,
  keep: (step: AssistantMessage, when?: "soon") => void,
): StepWriter {
  const { parentId, createdAt } = start;
  let isShown = false;
  const parts: AssistantPart[] = [];
  let products: Pick<AssistantMessage, "byProducts"> = {};
  /** Text does not run on across the card of a tool that the provider ran. */
  let cardAt = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let final: AssistantMessage | undefined;

  const message = (): AssistantMessage => final ?? { ...start, ...products, role: "assistant", content: [...parts] };
  const isEmpty = (): boolean => !parts.length && !products.byProducts;

  function commit(when?: "soon"): void {
    clearTimeout(timer);
    timer = undefined;
    if (isEmpty() && !final?.finishReason) return;
    isShown = true;
    keep(message(), when);
  }

  function change(at: number, part: AssistantPart): void {
    parts[at] = part;
    commitSoon();
  }

  function commitSoon(): void {
    timer ??= setTimeout(commit, isShown ? COMMIT_MS : 0, "soon");
  }

  function end(ended: AssistantMessage): void {
    if (final) return;
    final = ended;
    commit();
  }

  const callAt = (toolCallId: string): number =>
    parts.findLastIndex((part) => part.type === "tool-call" && part.toolCallId === toolCallId);

  return {
    message,
    append(type, delta) {
      const last = parts.at(-1);
      if (last?.type === type && parts.length > cardAt) change(parts.length - 1, { type, text: last.text + delta });
      else if (delta) change(parts.length, { type, text: delta });
    },
    addByProduct(product) {
      const held = products.byProducts?.find(({ id }) => id === product.id);
      if (!held && "at" in product) cardAt = parts.length;
      const placed = "at" in product ? { ...product, at: held && "at" in held ? held.at : cardAt } : product;
      products = { byProducts: withByProduct(products.byProducts, placed) };
      commitSoon();
    },
    startCall(toolCallId, toolName) {
      change(parts.length, { type: "tool-call", toolCallId, toolName, arguments: "", partial: true });
    },
    appendArguments(toolCallId, delta) {
      const at = callAt(toolCallId);
      const call = parts[at];
      if (call?.type === "tool-call") change(at, { ...call, arguments: call.arguments + delta });
    },
    endCall(toolCallId, finalArguments) {
      const at = callAt(toolCallId);
      const call = parts[at];
      if (call?.type !== "tool-call") return;
      const { partial: _, ...whole } = call;
      change(at, { ...whole, arguments: finalArguments ?? whole.arguments });
    },
    describe(described) {
      end(fromWireStep({ ...toWireStep(message()), metadata: { sightline: described } }, { parentId, createdAt }));
    },
    close(reason) {
      const content = parts.filter((part) => part.type !== "tool-call" || !part.partial);
      end(reason && !isEmpty() ? { ...message(), content, finishReason: reason } : message());
    },
  };
}
