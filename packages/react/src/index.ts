"use client";
export type {
  AppMap,
  AppPage,
  AttachmentReader,
  CaptureFunction,
  ClientToolContext,
  ConsentAnswer,
  ConsentRequest,
  CopilotEvent,
  CopilotState,
  LabelledCall,
  PageActionOptions,
  PageStep,
  PlanQuestion,
  Routine,
  RoutineOptions,
  RoutineStep,
  ScreenshotToolOptions,
  SharingOptions,
  ToolCallStatus,
  ToolLabel,
} from "#client/internal";
export {
  type BrowserStorage,
  type BrowserStorageOptions,
  browserStorage,
  elementForReference,
  type RuntimeStorageOptions,
  runtimeStorage,
} from "#client/internal";
export type { ActionRecord } from "#core/wire/action-record";
export { useAppMap } from "./app-map/use-app-map.js";
export { CopilotChat } from "./components/chat/chat.js";
export { ChatFrame } from "./components/chat/frame.js";
export { ChatHeader, type ChatHeaderProps } from "./components/chat/header.js";
export { ChatStorageAlert } from "./components/chat/storage-alert.js";
export { ChatComposer, type ChatComposerProps } from "./components/composer/composer.js";
export { usePermissions } from "./components/consent/use-permissions.js";
export { ChatButton, type ChatButtonProps } from "./components/controls/icon.js";
export { defaultLabels, type Labels, useAllLabels as useLabels } from "./components/labels/default-labels.js";
export type { Locale } from "./components/labels/translation.js";
export { ChatMessage } from "./components/messages/message.js";
export { type ChatMarkdownProps, ReplyText as ChatMarkdown } from "./components/messages/reply-text.js";
export { CopilotPopup, type PanelProps } from "./components/panel/panel.js";
export { CopilotSidebar, type SidebarProps } from "./components/panel/sidebar.js";
export { ChatRoot, type ChatRootProps } from "./components/root/root.js";
export type { ChatComponents, ChatMessageProps, ChatSettings, Feedback } from "./components/root/settings.js";
export { ChatThreadList, type ChatThreadListProps } from "./components/threads/thread-list.js";
export { ChatToolCall, type ChatToolCallProps } from "./components/tools/tool-call.js";
export { ChatEmpty } from "./components/transcript/empty.js";
export { ChatTranscript } from "./components/transcript/transcript.js";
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
export { type RenderToolOptions, type UseToolOptions, useAsksPerson, useTool } from "./hooks/use-tool.js";
export { useToolCall } from "./hooks/use-tool-call.js";
export { useMcpApps } from "./mcp-apps/use-mcp-apps.js";
export { usePageActions } from "./page/actions/use-page-actions.js";
export { CaptureButton, type CaptureButtonProps } from "./page/capture-button.js";
export { ConsentCard } from "./page/consent/consent-card.js";
export { useDiagnosticsTool, usePageTools, useScreenshotTool } from "./page/hooks.js";
export { type Routines, useRoutines } from "./routines/use-routines.js";
export { type UseSharedStateOptions, useSharedState } from "./state/use-shared-state.js";
export type { OwnView } from "./views/own-view.js";
export { type UseViewsOptions, useViews } from "./views/use-views.js";
export { type UseWebMcpOptions, useWebMcp } from "./web-mcp/use-web-mcp.js";
