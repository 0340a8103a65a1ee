import { createContext, useContext, useMemo } from "react";
import type { ToolCallStatus } from "#client/internal";
import type { ErrorInfo } from "#core/errors";
import { timeFromNow } from "./time-from-now.js";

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
  title: "Assistant",
  open: "Open assistant",
  close: "Close",
  loadFailed: "This part of the chat could not be loaded.",
  showFailed: "This part of the chat could not be shown.",

  /** The language of these labels as a BCP 47 tag, and its direction. By default the page's own apply. */
  locale: undefined as string | undefined,
  dir: undefined as "ltr" | "rtl" | undefined,

  loading: "Loading…",
  save: "Save",
  cancel: "Cancel",

  toolStatus: (status: ToolCallStatus): string => STATUSES[status],

  image: "Image",
  file: "File",

  stop: "Stop",

  error({ code, message, retryAfter }: ErrorInfo): string {
    if (code === "rate_limited" && retryAfter) return `Too many requests. Try again ${timeFromNow(retryAfter, "en")}.`;
    // That error's own message is advice for the developer, who gets it through `onError`.
    return code === "unsupported_tool_image" ? "This model cannot look at images from tools." : message;
  },
  retry: "Retry",
};

type BaseLabels = typeof baseLabels;

export const LabelsContext = createContext(baseLabels);

/** The strings that load up front and those of `group`, with the host's replacements. */
export function useLabels<Group extends object = object>(group?: Group): BaseLabels & Group {
  const given = useContext(LabelsContext);
  return useMemo(() => (group ? { ...group, ...given } : given) as BaseLabels & Group, [group, given]);
}
