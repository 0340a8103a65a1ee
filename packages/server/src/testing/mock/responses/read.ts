import type { FormatContext, ParsedRequest } from "../format.js";
import { Refusal } from "../refusal.js";
import { type MockMessage, type MockPart, message, parseArgs, textOf, urlPart } from "../request.js";
import { type ResponsesBody, type ResponsesItem, type ResponsesPart, responsesBody, responsesItem } from "./schema.js";
import { reasoningIdBefore, responsesWriter } from "./write.js";

export function readResponses(json: unknown, context: FormatContext): ParsedRequest {
  const body = responsesBody.parse(json);
  const items = body.input.map((item) =>
    item.type === "item_reference" ? responsesItem.parse(storedItem(item.id, body, context)) : item,
  );
  const instructions = items.flatMap((item) => (roleOf(item) === "system" ? [textOf(partsOf(item))] : []));
  return {
    conversation: {
      model: body.model,
      system: [body.instructions ?? [], instructions].flat().join("\n"),
      tools: body.tools.map(({ type, name }) => name ?? (type === "function" ? "" : type)),
      messages: toMessages(items),
    },
    async accept() {
      checkOrder(items);
      for (const item of items) {
        if (item.type !== "reasoning") continue;
        if (!item.encrypted_content) storedItem(item.id ?? "", body, context);
        else if (item.encrypted_content !== (await context.sign("reasoning", item.id))) {
          throw new Refusal(`The encrypted content for item ${item.id} could not be verified.`, {
            code: "invalid_encrypted_content",
          });
        }
      }
      return responsesWriter(body, context);
    },
  };
}

function storedItem(id: string, { store }: ResponsesBody, { storedItems }: FormatContext): unknown {
  if (store && storedItems.has(id)) return storedItems.get(id);
  const hint = store ? "" : " Items are not persisted when `store` is set to false.";
  throw new Refusal(`Item with id '${id}' not found.${hint}`, { status: 404 });
}

/** Reasoning and the item it led to travel together. */
function checkOrder(items: ResponsesItem[]): void {
  const seen = new Set<string>();
  for (const [index, item] of items.entries()) {
    const next = items[index + 1];
    if (item.type === "reasoning" && (!next || roleOf(next) !== "assistant")) {
      throw new Refusal(`Item '${item.id}' of type 'reasoning' was provided without its required following item.`);
    }
    if (!item.id) continue;
    if (seen.has(item.id)) throw new Refusal(`Duplicate item found with id ${item.id}.`);
    seen.add(item.id);
    const reasoningId = reasoningIdBefore(item.id);
    if (reasoningId && !seen.has(reasoningId)) {
      throw new Refusal(`Item '${item.id}' was provided without its required 'reasoning' item: '${reasoningId}'.`);
    }
  }
}

function roleOf(item: ResponsesItem): MockMessage["role"] | "system" {
  if ("role" in item) return item.role === "developer" ? "system" : item.role;
  return item.type === "function_call_output" ? "tool" : "assistant";
}

/** Neighbouring assistant items make one message, as they do in the other formats. */
function toMessages(items: ResponsesItem[]): MockMessage[] {
  const messages: MockMessage[] = [];
  for (const item of items) {
    const role = roleOf(item);
    if (role === "system") continue;
    const earlier = role === "assistant" && messages.at(-1)?.role === role ? messages.pop() : undefined;
    const result = item.type === "function_call_output" ? { toolCallId: item.call_id } : undefined;
    messages.push(message(role, [...(earlier?.parts ?? []), ...partsOf(item)], result));
  }
  return messages;
}

function partsOf(item: ResponsesItem): MockPart[] {
  switch (item.type) {
    case "reasoning":
      return [{ type: "reasoning", text: item.summary.map(({ text }) => text).join("\n") }];
    case "function_call":
      return [{ type: "tool-call", id: item.call_id, name: item.name, args: parseArgs(item.arguments) }];
    case "function_call_output":
      return item.output.map(toPart);
    default:
      return item.content.map(toPart);
  }
}

function toPart(part: ResponsesPart): MockPart {
  if (part.type === "input_image") return urlPart("image", part.image_url ?? part.file_id ?? "");
  if (part.type === "input_file") return urlPart("file", part.file_data ?? part.file_url ?? part.file_id ?? "");
  return { type: "text", text: part.text };
}
