import * as z from "zod/mini";
import { CopilotError } from "#core/errors";
import { parseJson } from "#core/json";
import { HttpError } from "../failures.js";
import type { RuntimeLimits } from "../options.js";
import { createCounter } from "./count-values.js";

/** zod reports every fault that it finds, at about a kilobyte each, so it is never given more than this at once. */
const MOST_FIELDS = 20_000;
/** Fields whose schemas take any JSON. `messages` are given to zod one by one. */
const NOT_LOOKED_INTO = /^(messages|parameters|state|result)$/;

/** A form cannot send this content type, so another site needs a preflight to get here. */
export async function readJson(
  request: Request,
  limits: RuntimeLimits,
  counter = createCounter(limits),
): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw new HttpError("invalid_request", "Send the request with Content-Type: application/json.", { status: 415 });
  }
  const text = await readBody(request, limits.bodyBytes);
  if (!text) {
    throw new CopilotError("invalid_request", "The body is empty. Mount the Runtime before any body parser.");
  }
  counter.count(text, limits.depth);
  const value = parseJson(text);
  if (value === undefined) throw new CopilotError("invalid_request", "The body is not valid JSON.");
  return value;
}

export function parseAs<Schema extends z.ZodMiniType>(schema: Schema, value: unknown, at = ""): z.output<Schema> {
  if (countFields(value, MOST_FIELDS) > MOST_FIELDS) {
    throw new CopilotError("request_too_large", `The request's ${at || "body"} has over ${MOST_FIELDS} fields.`);
  }
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  const field = [at, ...(result.error.issues[0]?.path ?? [])].filter((step) => step !== "").join(".");
  throw new CopilotError("invalid_request", `The request's ${field.slice(0, 200) || "body"} is missing or invalid.`);
}

/** Stops counting soon after `most`. */
function countFields(value: unknown, most: number): number {
  if (typeof value !== "object" || !value) return 0;
  let count = Array.isArray(value) ? value.length : Object.keys(value).length;
  if (count > most) return count;
  for (const [key, field] of Object.entries(value)) {
    if (!NOT_LOOKED_INTO.test(key) && count <= most) count += countFields(field, most - count);
  }
  return count;
}

async function readBody({ headers, body, bodyUsed }: Request, limit: number): Promise<string> {
  const tooLarge = (): CopilotError =>
    new CopilotError("request_too_large", `The request is over the Runtime's limit of ${limit} bytes.`);
  if (Number(headers.get("content-length")) > limit) throw tooLarge();
  if (!body || bodyUsed) return "";

  const reader = body.getReader();
  const decoder = new TextDecoder();
  let text = "";
  for (let size = 0; ; ) {
    const { done, value } = await reader.read().catch(() => {
      throw new CopilotError("invalid_request", "The request broke off.");
    });
    if (done) return text + decoder.decode();
    size += value.byteLength;
    // Not cancelled: that would close the socket before the refusal is written.
    if (size > limit) throw tooLarge();
    text += decoder.decode(value, { stream: true });
  }
}
