import type { LanguageModelV4StreamPart } from "@ai-sdk/provider";
import { parseJson } from "#core/json";
import type {
  Activity,
  AssistantMessage,
  AssistantPart,
  ProviderMetadata,
  ReasoningPart,
  TextPart,
  ToolCallPart,
} from "#core/messages";
import type { DeltaEvent, StepEvent } from "../contract.js";
import { collectByProducts } from "./collect-by-products.js";
import { mergeMetadata } from "./metadata.js";

type DeltaPart = Extract<LanguageModelV4StreamPart, { type: DeltaEvent["type"] }>;

interface StepBuilder {
  addDelta(part: DeltaPart): void;
  /** Adds any other part of the provider's stream. The step is up to date with each event as it is yielded. */
  add(part: Exclude<LanguageModelV4StreamPart, DeltaPart>): Iterable<StepEvent>;
  /** For a step that the model ended by choice: its calls with broken JSON are whole, and get an error result. */
  completeCalls(): Iterable<StepEvent>;
  /** Removes partial calls and empty text. */
  tidy(): void;
}

type Block = TextPart | ReasoningPart;

interface StreamingCall {
  /** The provider's id, which may be odd or repeated. */
  id: string;
  part: ToolCallPart;
  delivered?: boolean;
}

export function createStepBuilder(
  step: AssistantMessage,
  nextCallId: (id: string) => string,
  heldBack: readonly Activity[],
): StepBuilder {
  const blocks = { text: new Map<string, Block>(), reasoning: new Map<string, Block>() };
  const calls: StreamingCall[] = [];
  const collect = collectByProducts(step, heldBack);

  function openBlock(type: "text" | "reasoning", id: string): Block {
    const block = { type, text: "" };
    blocks[type].set(id, block);
    step.content.push(block);
    return block;
  }

  function addDelta(next: DeltaPart): void {
    const block = blocks[kindOf(next)].get(next.id) ?? openBlock(kindOf(next), next.id);
    annotate(block, next);
    block.text += next.delta;
  }

  function* openCall(id: string, toolName: string): Generator<StepEvent, StreamingCall> {
    const part: ToolCallPart = {
      type: "tool-call",
      toolCallId: nextCallId(id),
      toolName,
      arguments: "",
      partial: true,
    };
    const call = { id, part };
    calls.push(call);
    step.content.push(part);
    yield { type: "call-start", step, part };
    return call;
  }

  function* growCall(part: ToolCallPart, delta: string): Generator<StepEvent> {
    part.arguments += delta;
    if (delta) yield { type: "call-delta", step, part, delta };
  }

  function* endCall(part: ToolCallPart): Generator<StepEvent> {
    delete part.partial;
    yield { type: "call-end", step, part };
  }

  function* add(next: LanguageModelV4StreamPart): Generator<StepEvent> {
    yield* collect(next);
    switch (next.type) {
      case "text-start":
      case "reasoning-start":
        return annotate(openBlock(kindOf(next), next.id), next);
      case "text-end":
      case "reasoning-end":
        return annotate(blocks[kindOf(next)].get(next.id), next);
      case "tool-input-start":
        if (!next.providerExecuted) annotate((yield* openCall(next.id, next.toolName)).part, next);
        return;
      case "tool-input-delta": {
        const call = calls.findLast(({ id, delivered }) => id === next.id && !delivered);
        if (call) yield* growCall(call.part, next.delta);
        return;
      }
      case "tool-call": {
        if (next.providerExecuted) return;
        const call =
          calls.find(({ id, delivered }) => id === next.toolCallId && !delivered) ??
          (yield* openCall(next.toolCallId, next.toolName));
        const { part } = call;
        call.delivered = true;
        annotate(part, next);
        if (next.input.startsWith(part.arguments)) yield* growCall(part, next.input.slice(part.arguments.length));
        else part.arguments = next.input;
        // Chat packages also deliver a call that was cut off. Only the finish reason tells it from a badly written one.
        if (parseJson(part.arguments) !== undefined) yield* endCall(part);
        return;
      }
      case "finish": {
        // Data of the whole response, which a part that is always replayed must carry.
        const replay = next.providerMetadata?.replay;
        const carrier = step.content.findLast((part) =>
          part.type === "text" ? part.text.trim() : "arguments" in part,
        );
        if (replay) annotate(carrier, { providerMetadata: { replay } });
      }
    }
  }

  return {
    addDelta,
    add,
    *completeCalls() {
      for (const { part, delivered } of calls) if (delivered && part.partial) yield* endCall(part);
    },
    tidy() {
      step.content = step.content.filter((part) =>
        part.type === "tool-call" ? !part.partial : part.text || (part.type === "reasoning" && part.providerMetadata),
      );
    },
  };
}

function kindOf({ type }: { type: string }): "text" | "reasoning" {
  return type.startsWith("text") ? "text" : "reasoning";
}

/** Signatures arrive on a block's start, on a delta or on its end, depending on the provider. */
function annotate(part: AssistantPart | undefined, { providerMetadata }: { providerMetadata?: object }): void {
  if (part && providerMetadata) {
    part.providerMetadata = mergeMetadata(part.providerMetadata, providerMetadata as ProviderMetadata);
  }
}
