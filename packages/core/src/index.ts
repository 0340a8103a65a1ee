export { CopilotError, type ErrorCode, type ErrorInfo, type Warning } from "./errors.js";
export type {
  AssistantMessage,
  AssistantPart,
  ContextChange,
  DocumentPart,
  FilePart,
  FinishReason,
  ImageMediaType,
  ImagePart,
  JsonValue,
  LeftOut,
  Message,
  MessageInput,
  ModelOutput,
  ProviderMetadata,
  ReasoningPart,
  Summary,
  TextPart,
  Thread,
  ThreadInfo,
  Timing,
  ToolCallPart,
  ToolMessage,
  Usage,
  UserMessage,
  UserPart,
} from "./messages.js";
export { textOf } from "./messages.js";
export { deserializeThread, deserializeThreads, serializeThread, serializeThreads } from "./thread/serialize.js";
export type { Attachment, Tool, ToolContext, ToolOutput, ToolOutputPart, ToolSchema } from "./tools/tool.js";
export { tool } from "./tools/tool.js";
