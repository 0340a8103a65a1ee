import type { ErrorInfo } from "./errors.js";

export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

/** Opaque data, such as a reasoning signature, that goes back only to the provider that made it. */
export type ProviderMetadata = Record<string, Record<string, JsonValue>>;

export type ImageMediaType = "image/png" | "image/jpeg" | "image/webp" | "image/gif";

/** A file's bytes as base64, or the name under which the thread's storage holds them and their count. */
export type FileSource = { data: string; ref?: undefined } | { data?: undefined; ref: string; size: number };

export interface TextPart {
  type: "text";
  text: string;
  providerMetadata?: ProviderMetadata;
}

/** `id` and `name` are set on the person's attachments, so that a tool can ask for one. */
export type ImagePart = { type: "image"; mediaType: ImageMediaType; id?: string; name?: string } & FileSource;

/** A PDF, or UTF-8 text. */
export type DocumentPart = {
  type: "document";
  mediaType: "application/pdf" | "text/plain";
  id?: string;
  name?: string;
} & FileSource;

export type FilePart = ImagePart | DocumentPart;

export interface ReasoningPart {
  type: "reasoning";
  text: string;
  providerMetadata?: ProviderMetadata;
}

export interface ToolCallPart {
  type: "tool-call";
  toolCallId: string;
  toolName: string;
  /** The JSON text as the model wrote it, which may be invalid. */
  arguments: string;
  /** The arguments have not all arrived. Such a call is never run or replayed. */
  partial?: true;
  providerMetadata?: ProviderMetadata;
}

export type UserPart = TextPart | FilePart;
export type AssistantPart = TextPart | ReasoningPart | ToolCallPart;

/** What the model is given for a tool call. Made once, when the tool completes. */
export type ModelOutput =
  | { type: "text"; text: string }
  | { type: "json"; value: JsonValue }
  | { type: "content"; content: (TextPart | ImagePart)[] };

export interface ContextEntry {
  description: string;
  value: string;
}

/** A value of null says that the entry is gone. */
export interface ContextChange {
  description: string;
  value: string | null;
  /** It belongs to this one message, and says nothing about the app later on. */
  once?: boolean;
}

/** A page or document that a reply draws on. */
export interface Source {
  type: "source";
  id: string;
  url?: string;
  title?: string;
  /** Where the passage that cites it ends, in characters of the step's text. */
  offset?: number;
}

/** Work that was done elsewhere while the step was written. Nobody here runs it or answers it. */
export interface Activity {
  /** A tool that the provider ran, an agent's report of its own work, or an agent's change to shared state. */
  type: "provider-tool" | "activity" | "state";
  id: string;
  name: string;
  /** The number of the step's parts that come before it. */
  at: number;
  status: "running" | "done" | "failed";
  input?: JsonValue;
  output?: JsonValue;
}

export type ByProduct = Source | Activity;

export type FinishReason = "stop" | "tool-calls" | "length" | "refusal" | "stopped";

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** The part of `inputTokens` that was read from the provider's cache. */
  cachedInputTokens: number;
  /** The part of `inputTokens` that was written to it, if any. Some providers charge more for that. */
  cacheWriteTokens?: number;
  /** The part of `outputTokens` that was spent on reasoning. */
  reasoningTokens: number;
  /** The provider gave no count, so this is ours. */
  estimated?: boolean;
}

export interface Timing {
  firstOutputMs: number;
  totalMs: number;
}

/** What the model is given in place of the oldest messages of a branch. */
export interface Summary {
  text: string;
  /** The last message that it covers. */
  through: string;
  /** The app's context at that point. */
  context?: ContextEntry[];
  /** The covered files that a tool can ask for. */
  files?: { id: string; name?: string }[];
}

/** What a request left out, besides what a summary covers. */
export interface LeftOut {
  /** Up to this message, only the last version of each context value, page outline and picture was sent. */
  supersededBy?: string;
  /** Each text of these messages was held to about `keep` characters. */
  cuts?: { id: string; keep: number }[];
  /** The places of the files that were not sent, for whatever reason. Each request decides that anew. */
  files?: { id: string; parts: number[] }[];
  /** The context window that a model proved to have. */
  window?: { model: string; tokens: number };
}

interface MessageBase {
  id: string;
  /** The user or assistant message before this one. For a tool message, the assistant message that made the call. */
  parentId: string | null;
  createdAt: number;
}

export interface UserMessage extends MessageBase {
  role: "user";
  content: UserPart[];
  /** What changed in the app's context since the messages before. */
  context?: ContextChange[];
  /** The message of which this is a new version. */
  editOf?: string;
  /** The reply is this call of a client tool, and no model is asked. */
  call?: Pick<ToolCallPart, "toolName" | "arguments">;
  /** Only in a request, never stored: this message stands for a summary. Its files are for tools, not for the model. */
  summary?: Summary;
}

/** One step: one response of the model. */
export interface AssistantMessage extends MessageBase {
  role: "assistant";
  content: AssistantPart[];
  model?: { provider: string; id: string };
  /** What changed in the app's context between the message before and this step, as when a reply is regenerated. */
  context?: ContextChange[];
  /** Absent while the step streams, and for good if it was interrupted. */
  finishReason?: FinishReason;
  /** Made just before this step. It holds for the rest of the branch. */
  summary?: Summary;
  /** Set where it differs from the step before. It holds for the steps after this one too. */
  leftOut?: LeftOut;
  usage?: Usage;
  /** What the Runtime took the request's size to be. The difference from `usage` corrects its next estimate. */
  expectedTokens?: number;
  timing?: Timing;
  byProducts?: ByProduct[];
  /** What the model made. In a request, a note stands for a file that was left out. */
  files?: UserPart[];
  /** Stands in for a stored record that is damaged or from a newer version. */
  unreadable?: true;
}

export interface ToolMessage extends MessageBase {
  role: "tool";
  parentId: string;
  toolCallId: string;
  toolName: string;
  modelOutput: ModelOutput;
  /** How its images may travel. Absent: only inside the tool result. */
  imageDelivery?: "either" | "user-turn";
  /** A capped copy of the raw result without image bytes, for display. The model never gets it. */
  result?: JsonValue;
  error?: ErrorInfo;
  context?: ContextChange[];
}

export type Message = UserMessage | AssistantMessage | ToolMessage;

/** Accepted wherever messages are. */
export type MessageInput = Message | { role: "user" | "assistant"; content: string };

export interface ThreadInfo {
  id: string;
  title: string;
  createdAt: number;
  updatedAt: number;
}

export interface Thread extends ThreadInfo {
  /** Every branch. */
  messages: Message[];
  /** The end of the branch that the person chose, if they chose one. */
  leafId?: string;
}

export function textOf(message: UserMessage | AssistantMessage): string {
  return message.content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** The complete calls of a step, in order. */
export function toolCallsOf(message: AssistantMessage): ToolCallPart[] {
  return message.content.filter((part): part is ToolCallPart => part.type === "tool-call" && !part.partial);
}

/** Names a call within a thread, and is the id of the tool message that we make for it: one call, one result. */
export function callKey(messageId: string, toolCallId: string): string {
  return `${messageId}:${toolCallId}`;
}

export function titleOf(message: UserMessage): string {
  const text = textOf(message) || message.content.map((part) => ("name" in part ? part.name : "")).join(" ");
  return Array.from(text.trim().slice(0, 400).replace(/\s+/g, " ")).slice(0, 80).join("");
}
