export type MockApi = "responses" | "chat" | "anthropic" | "gemini" | "images";

export type MockPart =
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  | { type: "image"; data: string; mediaType: string }
  /** A document, or anything given by address. The mock fetches nothing. */
  | { type: "file"; mediaType?: string; data?: string; url?: string }
  /** `args` is the parsed JSON, or the raw string when that does not parse. */
  | { type: "tool-call"; id: string; name: string; args: unknown };

/** One message, the same for every wire format. Each tool result is a message of its own. */
export interface MockMessage {
  role: "user" | "assistant" | "tool";
  parts: MockPart[];
  /** The text parts, joined by newlines. */
  text: string;
  toolCallId?: string;
  /** Only Anthropic's format has this flag. */
  isError?: boolean;
}

export interface MockImage {
  /** Base64. */
  data: string;
  mediaType: string;
  location: "tool-result" | "user";
  toolCallId?: string;
}

export interface MockRequest {
  api: MockApi;
  url: string;
  headers: Record<string, string>;
  /** The JSON as it was sent. */
  body: Record<string, unknown>;
  model: string;
  system: string;
  /** The names of the tools on offer. */
  tools: string[];
  messages: MockMessage[];
  images: MockImage[];
  /** Everything the model would read as text: the system prompt, messages, reasoning, arguments and results. */
  texts: string[];
  /** Why the request was refused, if it was. */
  refusal?: string;
  /** Whether the caller hung up before the reply ended. */
  aborted: boolean;
}

export type Conversation = Pick<MockRequest, "model" | "system" | "tools" | "messages">;

export function message(
  role: MockMessage["role"],
  parts: MockPart[],
  result?: Pick<MockMessage, "toolCallId" | "isError">,
): MockMessage {
  return { role, parts, text: textOf(parts), ...result };
}

export function textOf(parts: MockPart[]): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

export function inlinePart(mediaType: string, data: string): MockPart {
  return { type: mediaType.startsWith("image/") ? "image" : "file", mediaType, data };
}

/** Reads a field that holds either a data URL or an address. */
export function urlPart(type: "image" | "file", url: string): MockPart {
  const [head, mediaType] = /^data:([^;,]*);base64,/.exec(url) ?? [];
  return head && mediaType ? { type, mediaType, data: url.slice(head.length) } : { type: "file", url };
}

export function parseArgs(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

/** A conversation with the lists that are drawn from it. */
export function withContents(conversation: Conversation): Conversation & Pick<MockRequest, "images" | "texts"> {
  const { model, system, tools, messages } = conversation;
  return { model, system, tools, messages, images: imagesOf(messages), texts: textsOf(conversation) };
}

function imagesOf(messages: MockMessage[]): MockImage[] {
  return messages.flatMap(({ role, parts, toolCallId }) =>
    parts.flatMap((part): MockImage[] => {
      if (part.type !== "image") return [];
      const image = { data: part.data, mediaType: part.mediaType };
      return [role === "tool" ? { ...image, location: "tool-result", toolCallId } : { ...image, location: "user" }];
    }),
  );
}

function textsOf({ system, messages }: Conversation): string[] {
  const texts = messages
    .flatMap(({ parts }) => parts)
    .flatMap((part) => {
      if (part.type === "tool-call") return [JSON.stringify(part.args)];
      return "text" in part ? [part.text] : [];
    });
  return system ? [system, ...texts] : texts;
}
