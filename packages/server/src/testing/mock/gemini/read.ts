import { z } from "zod";
import type { FormatContext, ParsedRequest } from "../format.js";
import { Refusal } from "../refusal.js";
import { inlinePart, type MockMessage, type MockPart, message, textOf } from "../request.js";
import { geminiWriter } from "./write.js";

const struct = z.record(z.string(), z.unknown());

const media = z.object({
  inlineData: z.object({ mimeType: z.string(), data: z.string() }).optional(),
  fileData: z.object({ mimeType: z.string().optional(), fileUri: z.string() }).optional(),
});

const part = media.extend({
  text: z.string().optional(),
  thought: z.boolean().optional(),
  thoughtSignature: z.string().optional(),
  functionCall: z.object({ id: z.string().optional(), name: z.string(), args: struct.default({}) }).optional(),
  functionResponse: z
    .object({ id: z.string().optional(), name: z.string(), response: struct, parts: z.array(media).default([]) })
    .optional(),
});

const turn = z.object({
  role: z.enum(["user", "model"]).default("user"),
  parts: z.array(part).min(1, "contents.parts must not be empty"),
});

const schema = z.object({
  generationConfig: z.object({ maxOutputTokens: z.int().optional() }).optional(),
  systemInstruction: z.object({ parts: z.array(part) }).optional(),
  contents: z.array(turn).min(1),
  tools: z.array(z.object({ functionDeclarations: z.array(z.object({ name: z.string() })).default([]) })).default([]),
});

type Part = z.output<typeof part>;
type Turn = z.output<typeof turn>;

/** Google's documented stand-in for a call that another model made. */
const skipValidation = "skip_thought_signature_validator";

export function readGemini(json: unknown, { url, sign }: FormatContext): ParsedRequest {
  const { systemInstruction, contents, tools } = schema.parse(json);
  const model = /([^/]*):\w+$/.exec(url.pathname)?.[1] ?? "";
  const gemini3 = !/^gemini-[12]\b/.test(model);
  return {
    conversation: {
      model,
      system: textOf(systemInstruction?.parts.flatMap((part) => toParts(part)) ?? []),
      tools: tools.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name)),
      messages: contents.flatMap(toMessages),
    },
    async accept() {
      const signature = await sign("thought");
      for (const part of contents.flatMap(({ parts }) => parts)) checkPart(part, signature, gemini3);
      checkCallTurns(contents, gemini3);
      return geminiWriter(model, gemini3 ? signature : undefined);
    },
  };
}

function checkPart(part: Part, signature: string, gemini3: boolean): void {
  if (![undefined, signature, skipValidation].includes(part.thoughtSignature)) {
    throw new Refusal("Corrupted thought signature.");
  }
  if (!part.functionResponse && !part.thoughtSignature && toParts(part).length === 0) {
    throw new Refusal("Unable to submit request because it must have a non-empty text parameter.");
  }
  if (!gemini3 && part.functionResponse?.parts.length) {
    throw new Refusal("Multimodal function responses are not supported for this model.");
  }
}

function checkCallTurns(contents: Turn[], gemini3: boolean): void {
  // Signatures are required only since the person last spoke.
  const lastSpoke = contents.findLastIndex(
    ({ role, parts }) => role === "user" && !parts.some((part) => part.functionResponse),
  );
  for (const [index, { parts }] of contents.entries()) {
    const calls = parts.filter((part) => part.functionCall);
    if (!calls[0]) continue;
    if (contents[index - 1]?.role !== "user") {
      throw new Refusal("A function call turn must come immediately after a user turn or a function response turn.");
    }
    if (contents[index + 1]?.parts.filter((part) => part.functionResponse).length !== calls.length) {
      throw new Refusal("The number of function response parts must equal the number of function call parts.");
    }
    if (gemini3 && index > lastSpoke && !calls[0].thoughtSignature) {
      throw new Refusal(`Function call is missing a thought_signature in functionCall parts, position ${index}.`);
    }
  }
}

/** Ids are optional in this format. Without them, a call and its response are matched by position. */
function toMessages({ role, parts }: Turn, index: number): MockMessage[] {
  const results = parts
    .flatMap((part) => part.functionResponse ?? [])
    .map(({ id, response, parts }, position) => {
      const content = response.content ?? response;
      const text = typeof content === "string" ? content : JSON.stringify(content);
      const toolCallId = id ?? `call_${index - 1}_${position}`;
      return message("tool", [{ type: "text", text }, ...parts.flatMap((part) => toParts(part))], { toolCallId });
    });
  let calls = 0;
  const rest = parts.flatMap((part) => toParts(part, part.functionCall && `call_${index}_${calls++}`));
  return rest.length > 0 ? [...results, message(role === "model" ? "assistant" : "user", rest)] : results;
}

function toParts({ text, thought, inlineData, fileData, functionCall }: Part, fallbackId = ""): MockPart[] {
  if (functionCall) return [{ type: "tool-call", ...functionCall, id: functionCall.id ?? fallbackId }];
  if (inlineData) return [inlinePart(inlineData.mimeType, inlineData.data)];
  if (fileData) return [{ type: "file", mediaType: fileData.mimeType, url: fileData.fileUri }];
  return text ? [{ type: thought ? "reasoning" : "text", text }] : [];
}
