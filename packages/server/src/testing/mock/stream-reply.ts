import type { Block, Frame, Writer } from "./format.js";
import { estimateTokens } from "./limits.js";
import type { MockEvent } from "./reply.js";
import { randomId } from "./signatures.js";

interface InputUsage {
  inputTokens: number;
  cachedInputTokens: number;
}

/** Groups events into blocks for the writer. It yields the frames of each event and returns the last ones. */
async function* framesOf(
  events: AsyncIterable<MockEvent>,
  writer: Writer,
  { inputTokens, cachedInputTokens }: InputUsage,
): AsyncGenerator<Frame[], Frame[]> {
  let block: Block | undefined;
  let index = 0;
  let characters = 0;
  let calledTools = false;
  let finish: Extract<MockEvent, { type: "finish" }> = { type: "finish" };

  async function moveTo(next?: Block): Promise<Frame[]> {
    const closing = block ? await writer.close(block) : [];
    block = next;
    return next ? [...closing, ...writer.open(next)] : closing;
  }

  function append(delta: string): Frame[] {
    if (!block || !delta) return [];
    block.content += delta;
    characters += delta.length;
    return writer.delta(block, delta);
  }

  yield writer.start(inputTokens);
  for await (const event of events) {
    if (event.type === "error") return writer.fail(event.error);
    if (event.type === "finish") {
      finish = event;
      break;
    }
    switch (event.type) {
      case "reasoning":
      case "text":
        if (block?.type !== event.type) yield await moveTo({ type: event.type, index: index++, content: "" });
        yield append(event.delta);
        break;
      case "tool-call":
      case "tool-call-start": {
        calledTools = true;
        const id = event.id ?? writer.callIdPrefix + randomId();
        yield await moveTo({ type: "tool-call", index: index++, content: "", id, name: event.name });
        if (event.type === "tool-call-start") break;
        yield append(typeof event.args === "string" ? event.args : JSON.stringify(event.args ?? {}));
        yield await moveTo();
        break;
      }
      case "tool-call-args":
        if (block?.type !== "tool-call") throw new Error("Start a tool call before sending its arguments.");
        yield append(event.delta);
        break;
      default:
        throw new Error(`The mock provider does not know the event ${JSON.stringify(event satisfies never)}.`);
    }
  }

  const { reason = "stop", usage } = finish;
  if (reason === "cut") return [];
  yield await moveTo();
  return writer.finish(reason === "stop" && calledTools ? "tool-calls" : reason, {
    inputTokens: usage?.inputTokens ?? inputTokens,
    cachedInputTokens: usage?.cachedInputTokens ?? Math.min(cachedInputTokens, usage?.inputTokens ?? inputTokens),
    cacheWriteTokens: usage?.cacheWriteTokens ?? 0,
    outputTokens: usage?.outputTokens ?? estimateTokens(characters),
  });
}

function serialize(frame: Frame): string {
  if (frame === "[DONE]") return `data: ${frame}\n\n`;
  // Responses and Anthropic name each event after its `type`; the other formats have neither.
  return `${frame.type ? `event: ${frame.type}\n` : ""}data: ${JSON.stringify(frame)}\n\n`;
}

/** The response body. It asks for an event only when the reader wants more, and breaks off when `call` aborts. */
export function streamReply(
  events: AsyncIterable<MockEvent>,
  writer: Writer,
  { call, onEnd, ...usage }: InputUsage & { call: AbortController; onEnd: () => void },
): ReadableStream<Uint8Array> {
  const frames = framesOf(events, writer, usage);
  const encoder = new TextEncoder();
  return new ReadableStream({
    start(controller) {
      call.signal.addEventListener("abort", () => {
        controller.error(call.signal.reason);
        // Runs the script's `finally` blocks. Nobody is left to hear of a failure in them.
        frames.return([]).catch(() => {});
      });
    },
    async pull(controller) {
      try {
        let next = await frames.next();
        while (!next.done && next.value.length === 0) next = await frames.next();
        if (call.signal.aborted) return;
        if (next.value.length > 0) controller.enqueue(encoder.encode(next.value.map(serialize).join("")));
        if (!next.done) return;
        controller.close();
      } catch (error) {
        controller.error(error);
      }
      onEnd();
    },
    cancel: () => call.abort(),
  });
}
