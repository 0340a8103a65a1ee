import { markdownLabels } from "../markdown/labels.js";
import { baseLabels, useLabels } from "./labels.js";
import { threadLabels } from "./threads/labels.js";
import { toolLabels } from "./tools/labels.js";
import { viewerLabels } from "./viewer-labels.js";

/** Every string of the widget. Only hosts import this, since it would bring them all up front. */
export const defaultLabels = { ...markdownLabels, ...threadLabels, ...viewerLabels, ...toolLabels, ...baseLabels };

export type Labels = typeof defaultLabels;

/** Every string of the widget, with the host's replacements. */
export function useAllLabels(): Labels {
  return useLabels(defaultLabels);
}
