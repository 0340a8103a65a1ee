import { type ComponentType, createContext, type HTMLAttributes, useContext } from "react";
import type { AssistantMessage, UserMessage } from "#core/messages";
import type { ChatHeaderProps } from "../chat/header.js";
import type { Labels } from "../labels/default-labels.js";
import type { ChatToolCallProps } from "../tools/tool-call.js";

export interface ChatMessageProps extends Omit<HTMLAttributes<HTMLDivElement>, "children"> {
  message: UserMessage | AssistantMessage;
  /** It is the last message of a turn that still runs. */
  live?: boolean;
  /** A reply that uses tools is several assistant messages. This is false for all but its last. */
  endsReply?: boolean;
  /** The first message of that reply, whose versions are the reply's. By default this one. */
  replyId?: string;
}

/** Replacements for the widget's parts. Define them outside of render, so that they keep their identity. */
export interface ChatComponents {
  Header?: ComponentType<ChatHeaderProps>;
  Empty?: ComponentType;
  Message?: ComponentType<ChatMessageProps>;
  ToolCall?: ComponentType<ChatToolCallProps>;
  Composer?: ComponentType;
}

export interface Feedback {
  rating: "up" | "down";
  threadId: string | null;
  message: AssistantMessage;
}

/** What every form of the chat accepts. */
export interface ChatSettings {
  labels?: Partial<Labels>;
  /** Offered in an empty chat. A click sends one. */
  suggestions?: readonly string[];
  /** By default it follows a `dark` or `light` class or `data-theme` on an ancestor, and then the system. */
  theme?: "light" | "dark";
  dir?: "ltr" | "rtl";
  /** Origins whose images in a reply load without a click. */
  imageOrigins?: readonly string[];
  /** Adds thumbs to each reply. */
  onFeedback?: (feedback: Feedback) => void;
  components?: ChatComponents;
  className?: string;
}

/** Parts the settings from the props that are meant for a DOM element. */
export function splitSettings<Props extends ChatSettings>(
  props: Props,
): [ChatSettings, Omit<Props, keyof ChatSettings>] {
  const { labels, suggestions, theme, dir, imageOrigins, onFeedback, components, className, ...rest } = props;
  return [{ labels, suggestions, theme, dir, imageOrigins, onFeedback, components, className }, rest];
}

type SharedSettings = Pick<ChatSettings, "suggestions" | "imageOrigins" | "onFeedback"> & ChatComponents;

export const SettingsContext = createContext<SharedSettings>({});

export function useSettings(): SharedSettings {
  return useContext(SettingsContext);
}
