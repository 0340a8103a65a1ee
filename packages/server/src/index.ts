export { CopilotError } from "#core/errors";
export type { Timing, Usage } from "#core/messages";
export type { Capabilities, Limits } from "#core/projection/capabilities";
export { tool } from "#core/tools/tool";
export type { ActionRecord } from "#core/wire/action-record";
export { type HelpDocument, type HelpResult, type HelpSearchOptions, helpSearch } from "./help/help-search.js";
export { ProviderError, type ProviderErrorDetail } from "./loop/failures/provider-error.js";
export { type GenerateImageOptions, type GenerateImageResult, generateImage } from "./loop/generate/generate-image.js";
export { generateText } from "./loop/generate/generate-text.js";
export type {
  ApprovalAnswer,
  GenerateOptions,
  GenerateResult,
  StepResult,
  StreamEvent,
  ToolCall,
  ToolResult,
  ToolSet,
} from "./loop/generate/generation.js";
export { type StreamResult, streamText } from "./loop/generate/stream-text.js";
export type { CallSettings, Model } from "./loop/model.js";
export type { NextStep, StepChanges } from "./loop/prepare-step.js";
export type { ModelOptions } from "./providers/create-model.js";
export { type WrapOptions, wrapModel } from "./providers/wrap-model.js";
export { createRuntime, type Runtime } from "./runtime/create-runtime.js";
export type { Caller, RunIdentity, RunReport, RuntimeLimits, RuntimeOptions } from "./runtime/options.js";
export type { RouteCall, RuntimeRoute } from "./runtime/runtime-route.js";
export type { Telemetry } from "./runtime/telemetry.js";
export type {
  MessagePageQuery,
  OldThreadQuery,
  StorageAdapter,
  StorageMessage,
  StorageRecord,
  StorageThread,
  ThreadKey,
  ThreadQuery,
} from "./storage/adapter.js";
