import { memo, type ReactNode } from "react";
import { useLabels } from "../components/labels/labels.js";
import { chunk, useChunk } from "../components/loading/chunk.js";
import type { Formula } from "./formulas.js";
import { markdownLabels } from "./labels.js";

const typesetChunk = chunk(() => import("./typeset.js"));

/** Typeset once the code for that has loaded. Until then, and if it cannot be, the formula shows as it was written. */
export const FormulaView = memo(function FormulaView({ raw, tex, display }: Formula): ReactNode {
  const labels = useLabels(markdownLabels);
  const content = useChunk(typesetChunk)?.typeset(tex, display) ?? raw.trim();
  const shared = { dir: "ltr", translate: "no", children: content } as const;
  return display ? (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <span className="sl-md-formula" data-display="" role="group" aria-label={labels.formula} tabIndex={0} {...shared} />
  ) : (
    <span className="sl-md-formula" {...shared} />
  );
});
