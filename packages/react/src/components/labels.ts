import { createContext, useContext, useMemo } from "react";
import type { ToolCallStatus } from "#client/internal";
import type { ErrorInfo, Warning } from "#core/errors";
import { pageLabels } from "../page/labels.js";
import { shellLabels } from "./shell-labels.js";

const STATUSES: Record<ToolCallStatus, string> = {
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

/**
 * The strings that load up front. Code that loads later brings its own, and passes them to `useLabels`.
 * Tests find controls by part of a name, so no other control's name contains "Send", "Stop" or "Message".
 */
export const baseLabels = {
  ...shellLabels,
  ...pageLabels,
  /** The language of these labels as a BCP 47 tag, and its direction. By default the page's own apply. */
  locale: undefined as string | undefined,
  dir: undefined as "ltr" | "rtl" | undefined,
  copied: "Copied",
  copyFailed: "Could not copy",
  greeting: "How can I help?",
  intro: "Ask a question, or tell me what to do.",

  loading: "Loading…",
  working: "Working…",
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
  emptyReply: "The assistant gave no answer.",
  paused: "The assistant has taken many steps and is pausing here.",
  refused: "The model declined to answer.",
  unreadable: "This message could not be read. It is damaged or from a newer version.",

  toolStatus: (status: ToolCallStatus): string => STATUSES[status],

  image: "Image",
  file: "File",
  enlarge: (name: string): string => `Enlarge ${name}`,
  missingFile: (name: string): string => `${name} is no longer available`,

  message: "Message",
  placeholder: "Ask anything…",
  send: "Send",
  stop: "Stop",
  attach: "Attach files",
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
};

export type BaseLabels = typeof baseLabels;

export const LabelsContext = createContext(baseLabels);

/** The strings that load up front and those of `group`, with the host's replacements. */
export function useLabels<Group extends object = object>(group?: Group): BaseLabels & Group {
  const given = useContext(LabelsContext);
  return useMemo(() => (group ? { ...group, ...given } : given) as BaseLabels & Group, [group, given]);
}
