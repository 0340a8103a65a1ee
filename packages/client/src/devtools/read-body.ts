/** One item of a provider request's conversation, whichever the format. */
export interface BodyItem {
  /** Such as `input[2]`. */
  path: string;
  /** Its role or type, as the provider names it. */
  kind: string;
  /** Its JSON, with a count in place of base64. */
  json: string;
  images: BodyImage[];
}

export interface BodyImage {
  path: string;
  url: string;
  inToolResult: boolean;
}

type Fields = Record<string, unknown>;

const CONVERSATION_KEYS = ["input", "messages", "contents"];
const RESULT_TYPES = ["function_call_output", "tool_result"];

/** OpenAI's formats hold a file as a data URL, Anthropic's and Gemini's as `data` beside its type. */
function imageUrlOf(value: unknown): string | undefined {
  const { data, media_type, mimeType } = Object(value) as Fields;
  const url = typeof data === "string" ? `data:${media_type ?? mimeType};base64,${data}` : value;
  return typeof url === "string" && /^data:image\/\w+;base64,/.test(url) ? url : undefined;
}

function imagesIn(value: unknown, path: string, inToolResult = false): BodyImage[] {
  const url = imageUrlOf(value);
  if (url) return [{ path, url, inToolResult }];
  if (typeof value !== "object" || value === null) return [];
  const isResult = RESULT_TYPES.includes(String((value as Fields).type)) || "functionResponse" in value;
  return Object.entries(value).flatMap(([key, inner]) =>
    imagesIn(inner, Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`, inToolResult || isResult),
  );
}

function shorten(value: unknown): string {
  const count = (run: string): string => `${run.slice(0, 16)}… ${run.length.toLocaleString("en")} characters`;
  return JSON.stringify(value, null, 2).replace(/[A-Za-z0-9+/=]{200,}/g, count);
}

export function readBody(body: Fields): { items: BodyItem[]; rest: string } {
  const key = CONVERSATION_KEYS.find((name) => Array.isArray(body[name])) ?? "";
  const { [key]: conversation = [], ...rest } = body;
  const items = (conversation as Fields[]).map((item, at) => ({
    path: `${key}[${at}]`,
    kind: String(item.role ?? item.type),
    json: shorten(item),
    images: imagesIn(item, `${key}[${at}]`),
  }));
  return { items, rest: shorten(rest) };
}
