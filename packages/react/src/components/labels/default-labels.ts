import { useMemo } from "react";
import { agentLabels } from "../../agent/labels.js";
import { markdownLabels } from "../../markdown/labels.js";
import { mcpAppLabels } from "../../mcp-apps/labels.js";
import { actionLabels } from "../../page/actions/labels.js";
import { pageConsentLabels } from "../../page/consent/labels.js";
import { pageLabels } from "../../page/labels.js";
import { permissionLabels } from "../../page/permission-labels.js";
import { pageToolLabels } from "../../page/tool-labels.js";
import { routineLabels } from "../../routines/labels.js";
import { stateLabels } from "../../state/labels.js";
import { viewLabels } from "../../views/labels.js";
import { chatLabels } from "../chat/labels.js";
import { composerLabels } from "../composer/labels.js";
import { voiceLabels } from "../composer/voice-labels.js";
import { consentLabels } from "../consent/labels.js";
import { longChatLabels } from "../long-chat/labels.js";
import { messageLabels } from "../messages/labels.js";
import { threadLabels } from "../threads/labels.js";
import { toolLabels } from "../tools/labels.js";
import { baseLabels, useLabels } from "./labels.js";

/** Every string of the widget. Only hosts import this, since it would bring them all up front. */
export const defaultLabels = {
  ...chatLabels,
  ...markdownLabels,
  ...messageLabels,
  ...longChatLabels,
  ...consentLabels,
  ...pageLabels,
  ...pageConsentLabels,
  ...pageToolLabels,
  ...permissionLabels,
  ...actionLabels,
  ...routineLabels,
  ...stateLabels,
  ...viewLabels,
  ...mcpAppLabels,
  ...composerLabels,
  ...voiceLabels,
  ...threadLabels,
  ...toolLabels,
  ...agentLabels,
  ...baseLabels,
};

export type Labels = typeof defaultLabels;

/** Every string of the widget and of a feature's `own`, with the host's replacements. */
export function useAllLabels<Own extends object = object>(own?: Own): Labels & Own {
  return useLabels(useMemo(() => ({ ...defaultLabels, ...own }) as Labels & Own, [own]));
}
