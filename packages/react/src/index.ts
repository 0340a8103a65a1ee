"use client";
export type {
  AppMap,
  AppPage,
  AttachmentReader,
  ClientToolContext,
  ConsentAnswer,
  ConsentRequest,
  CopilotEvent,
  CopilotState,
  LabelledCall,
  Routine,
  RoutineOptions,
  RoutineStep,
  ToolCallStatus,
  ToolLabel,
} from "#client/internal";
export {
  type BrowserStorage,
  type BrowserStorageOptions,
  browserStorage,
  type RuntimeStorageOptions,
  runtimeStorage,
} from "#client/internal";
export { useAppMap } from "./app-map/use-app-map.js";
export { usePermissions } from "./components/consent/use-permissions.js";
export * from "./components/index.js";
export { CopilotProvider, type CopilotProviderProps } from "./hooks/provider.js";
export { type ToolCallProps, useConsentCard, useResultView, useToolRenderer } from "./hooks/tool-looks.js";
export { useFollowUps } from "./hooks/use-assist.js";
export { type Command, useCommand } from "./hooks/use-command.js";
export { useCopilot, useCopilotEngine, useCopilotState } from "./hooks/use-copilot.js";
export { useCopilotContext } from "./hooks/use-copilot-context.js";
export { useFileUrl } from "./hooks/use-file-url.js";
export { type Mention, type MentionSource, useMentions } from "./hooks/use-mentions.js";
export { useReplyLinks } from "./hooks/use-reply-links.js";
export { type RuntimeAccess, useRuntime } from "./hooks/use-runtime.js";
export { usePageSuggestions, useSuggestions } from "./hooks/use-suggestions.js";
export { type Theme, useTheme } from "./hooks/use-theme.js";
export { type Threads, useThreads } from "./hooks/use-threads.js";
export {
  type RenderToolOptions,
  type UseToolOptions,
  useAsksPerson,
  useTool,
} from "./hooks/use-tool.js";
export { useToolCall } from "./hooks/use-tool-call.js";
export { useMcpApps } from "./mcp-apps/use-mcp-apps.js";
export * from "./page/index.js";
export { type Routines, useRoutines } from "./routines/use-routines.js";
export { type UseSharedStateOptions, useSharedState } from "./state/use-shared-state.js";
export type { OwnView } from "./views/own-view.js";
export { type UseViewsOptions, useViews } from "./views/use-views.js";
export { type UseWebMcpOptions, useWebMcp } from "./web-mcp/use-web-mcp.js";
