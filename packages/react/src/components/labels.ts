import { createContext, useContext } from "react";
import type { ToolCallStatus } from "#client/internal";
import type { ErrorInfo, Warning } from "#core/errors";
import { markdownLabels } from "../markdown/labels.js";
import { pageLabels } from "../page/labels.js";

const toolStatus: Record<ToolCallStatus, string> = {
  streaming: "Preparing",
  waiting: "Waiting for you",
  queued: "Queued",
  running: "Running",
  done: "Done",
  failed: "Failed",
  denied: "Denied",
  cancelled: "Cancelled",
  interrupted: "Interrupted, outcome unknown",
};

/** Tests find controls by part of a name, so no other control's name contains "Send", "Stop" or "Message". */
export const defaultLabels = {
  ...markdownLabels,
  ...pageLabels,
  title: "Assistant",
  open: "Open assistant",
  close: "Close",
  resize: "Resize panel",
  newChat: "New chat",
  greeting: "How can I help?",
  intro: "Ask a question, or tell me what to do.",

  transcript: "Conversation",
  loading: "Loading…",
  working: "Working…",
  needsAnswer: "The assistant needs your answer.",
  showEarlier: "Show earlier",
  jumpToLatest: "Jump to latest",
  thinking: "Thinking…",
  reasoning: "Reasoning",
  copy: "Copy",
  edit: "Edit",
  editText: "Edit text",
  save: "Save",
  cancel: "Cancel",
  regenerate: "Regenerate",
  goodReply: "Good reply",
  badReply: "Bad reply",
  previousVersion: "Previous version",
  nextVersion: "Next version",
  version: (at: number, count: number): string => `${at} / ${count}`,
  stopped: "Stopped",
  interrupted: "This reply was interrupted.",
  cutOff: "This reply reached the length limit.",
  refused: "The model declined to answer.",
  unreadable: "This message could not be read. It is damaged or from a newer version.",

  toolTitle: (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]+/g, " "),
  toolStatus: (status: ToolCallStatus): string => toolStatus[status],
  toolResult: "Result",
  approve: "Approve",
  deny: "Deny",
  denyReason: "Reason (optional)",

  image: "Image",
  file: "File",
  enlarge: (name: string): string => `Enlarge ${name}`,
  missingFile: (name: string): string => `${name} is no longer available`,

  message: "Message",
  placeholder: "Ask anything…",
  send: "Send",
  stop: "Stop",
  attach: "Attach files",
  dropFiles: "Drop files to attach",
  remove: (name: string): string => `Remove ${name}`,
  queued: "Queued",
  unqueue: "Take back",

  // That error's own message is advice for the developer, who gets it through `onError`.
  error: (error: ErrorInfo): string =>
    error.code === "unsupported_tool_image" ? "This model cannot look at images from tools." : error.message,
  warning: (warning: Warning): string => warning.message,
  retry: "Retry",
  continue: "Continue",
  omitImages: "Continue without images",
  omitFiles: "Continue without files",
  omitTurns: "Continue without the oldest turns",
  loadFailed: "This part of the chat could not be loaded.",
  storageFailed: "There is a problem with saved chats",

  history: "Chat history",
  search: "Search chats",
  untitled: "Untitled",
  noThreads: "No chats yet",
  noMatches: "No chats match",
  showMore: "Show more",
  rename: "Rename",
  threadTitle: "Chat title",
  delete: "Delete",
  confirmDelete: "Delete this chat?",
  updated: (time: number): string =>
    new Date(time).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" }),
  export: "Export",
  import: "Import",
  imported: (threads: number, messages: number): string =>
    messages ? `Imported ${threads} ${threads === 1 ? "chat" : "chats"}.` : "Nothing new to import.",
};

export type Labels = typeof defaultLabels;

export const LabelsContext = createContext(defaultLabels);

/** Every string of the widget, with the host's replacements. */
export function useLabels(): Labels {
  return useContext(LabelsContext);
}
