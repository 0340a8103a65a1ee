import { type ReactNode, useState } from "react";
import type { Doubt } from "#client/page/privacy/question";
import { parseJson } from "#core/json";
import { ExactText } from "../../components/consent/consent-frame.js";
import { useLabels } from "../../components/labels/labels.js";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { pageConsentLabels } from "./labels.js";

/** Why the person should look closely. */
export function DoubtNotice({ doubt }: { doubt: Doubt | undefined }): ReactNode {
  const { lostMask, hiddenElsewhere, hiddenEarlier } = useLabels(pageConsentLabels);
  const reasons = { changed: lostMask, elsewhere: hiddenElsewhere, earlier: hiddenEarlier };
  return doubt && <div className="sl-consent-warning">{reasons[doubt]}</div>;
}

/** Someone who hides something must know what reaches the model with no card. */
export function AppContextNotice(): ReactNode {
  const { appSends, appSendsNote } = useLabels(pageConsentLabels);
  const [entries] = useState(useCopilotEngine().readContext);
  if (entries.length === 0) return null;
  return (
    <details className="sl-consent-exact">
      <summary>{appSends}</summary>
      <div className="sl-consent-note">{appSendsNote}</div>
      <ExactText
        text={entries.map(({ description, value }) => `${description}:\n${withoutJsonMarks(value)}`).join("\n\n")}
      />
    </details>
  );
}

/** JSON without its marks, with a line for each item or field. */
function withoutJsonMarks(text: string): string {
  const value = /^[[{]/.test(text) ? parseJson(text) : undefined;
  return value ? linesOf(value).join("\n") : text;
}

function linesOf(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [String(value ?? "–")];
  const nameFor = (key: string): string => (Array.isArray(value) ? "" : `${key}: `);
  return Object.entries(value).map(([key, inner]) => nameFor(key) + linesOf(inner).join(", "));
}
