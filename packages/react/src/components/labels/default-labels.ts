import { agentLabels } from "../../agent/labels.js";
import { markdownLabels } from "../../markdown/labels.js";
import { actionLabels } from "../../page/actions/labels.js";
import { composerLabels } from "../composer/labels.js";
import { voiceLabels } from "../composer/voice-labels.js";
import { consentLabels } from "../consent/labels.js";
import { longChatLabels } from "../long-chat/labels.js";
import { messageLabels } from "../messages/labels.js";
import { viewerLabels } from "../messages/viewer-labels.js";
import { threadLabels } from "../threads/labels.js";
import { toolLabels } from "../tools/labels.js";
import { baseLabels, useLabels } from "./labels.js";

/** Every string of the widget. Only hosts import this, since it would bring them all up front. */
export const defaultLabels = {
  ...markdownLabels,
  ...messageLabels,
  ...longChatLabels,
  ...consentLabels,
  ...actionLabels,
  ...composerLabels,
  ...voiceLabels,
  ...threadLabels,
  ...viewerLabels,
  ...toolLabels,
  ...agentLabels,
  ...baseLabels,
};

export type Labels = typeof defaultLabels;

/** Every string of the widget, with the host's replacements. */
export function useAllLabels(): Labels {
  return useLabels(defaultLabels);
}
