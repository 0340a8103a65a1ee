import type { LanguageModelV4StreamPart } from "@ai-sdk/provider";
import { toBase64 } from "#core/files/base64";
import { checkImage } from "#core/files/image";
import { newId } from "#core/ids";
import { parseJson } from "#core/json";
import type { Activity, ByProduct, Source } from "#core/messages";
import { type AssistantMessage, type FilePart, type JsonValue, textOf } from "#core/messages";
import { withByProduct } from "#core/thread/by-products";
import { displayCopy } from "#core/tools/display-copy";
import type { Erased } from "#core/tools/tool";
import type { ByProductEvent } from "../contract.js";

/** Puts a provider's sources, its own tools and the model's files on a step. It is given the stream's parts in order. */
export function collectByProducts(
  step: AssistantMessage,
  heldBack: readonly Activity[],
): (part: LanguageModelV4StreamPart) => Iterable<ByProductEvent> {
  const tools = new Map(heldBack.map((call) => [call.id, { ...call, at: 0 }]));
  /** The sources that arrived within the passage that is being written. Providers cite a passage that way. */
  let citations: Source[] | undefined;

  function put(product: ByProduct): ByProductEvent {
    step.byProducts = withByProduct(step.byProducts, product);
    return { type: "by-product", step, product };
  }

  function putTool(id: string, name: string, change?: Partial<Activity>): ByProductEvent {
    const begun: Activity = { type: "provider-tool", id, name, at: step.content.length, status: "running" };
    const activity = { ...begun, ...tools.get(id), ...change };
    tools.set(id, activity);
    return put(activity);
  }

  function* addFile(mediaType: string, given: Erased): Generator<ByProductEvent> {
    // Generation 4 tags a file's data, which may then be an address.
    if (given?.type === "url") return yield put({ type: "source", id: newId(), url: String(given.url) });
    const file = toFile(mediaType, given?.type === "data" ? given.data : given);
    if (file) {
      step.files = [...(step.files ?? []), { ...file, id: newId() }];
    } else {
      const message = `The model made a file of the kind ${mediaType}, which this chat cannot keep.`;
      yield { type: "warning", warning: { code: "not_shown", message } };
    }
  }

  return function* (part) {
    switch (part.type) {
      case "text-start":
        citations = [];
        return;
      case "text-end":
        for (const source of citations ?? []) yield put({ ...source, offset: textOf(step).length });
        citations = undefined;
        return;
      case "source": {
        const title = part.title ?? (part.sourceType === "document" ? part.filename : undefined);
        const url = part.sourceType === "url" ? part.url : undefined;
        const source: Source = { type: "source", id: newId(), ...(url && { url }), ...(title && { title }) };
        citations?.push(source);
        return yield put(source);
      }
      case "file":
        return yield* addFile(part.mediaType, part.data);
      case "tool-input-start":
        if (part.providerExecuted) yield putTool(part.id, part.toolName);
        return;
      case "tool-call":
        if (part.providerExecuted)
          yield putTool(part.toolCallId, part.toolName, { input: shown(parseJson(part.input)) });
        return;
      case "tool-result": {
        if (part.preliminary) return;
        // OpenAI's image tool gives its picture as a result, not as a file.
        const picture = toFile("image", (part.result as Erased)?.result);
        if (picture) yield* addFile(picture.mediaType, picture.data);
        const status = part.isError ? "failed" : "done";
        yield putTool(part.toolCallId, part.toolName, { status, output: picture ? null : shown(part.result) });
      }
    }
  };
}

function toFile(mediaType: string, bytes: Erased): FilePart | undefined {
  const data = (): string => (typeof bytes === "string" ? bytes : toBase64(bytes));
  if (mediaType === "application/pdf") return { type: "document", mediaType, data: data() };
  if (mediaType.startsWith("text/")) return { type: "document", mediaType: "text/plain", data: data() };
  try {
    return { type: "image", ...checkImage(bytes) };
  } catch {
    return undefined;
  }
}

/** Anthropic's search results hold each page in a form that only Anthropic can read. */
function shown(value: unknown): JsonValue {
  const readable = JSON.stringify(value ?? null, (key, field) => (key.startsWith("encrypted") ? undefined : field));
  return displayCopy(parseJson(readable)) ?? null;
}
